#include <stdarg.h>
#define SIZE (2 + 1)
#define QUOTE(text) #text
#define JOIN(left, right) left ## right
#define APPLY(macro, ...) macro(__VA_ARGS__)
#if defined(SIZE) && SIZE * 2 > 'a' - 95 || !defined __c89__
char JOIN(na, me)[] = APPLY(QUOTE, a "b\n" 'c'); /* comment */
#elif 1 / 1
#error not reached
#else
#pragma once
#endif
#undef QUOTE
#line 40 "other.c"
#ifndef QUOTE
long long table[SIZE] = { __LINE__, JOIN(0x, 1F), \
    sizeof __FILE__ }; // comment
#endif
int first(int count, ...) {
    va_list rest;
    va_start(rest, count);
    return va_arg(rest, int) + 0x1p2;
}
