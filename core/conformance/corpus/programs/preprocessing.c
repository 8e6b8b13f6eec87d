/* Translation phases 1 to 6. */
/* verify: flags="-std=c89 -Iinclude -DGIVEN=6" */
#include "guarded.h"
#define HEADER <guarded.h>
#include HEADER

int printf(const char *, ...);

#define QUOTE(x) #x
#define SPELL(x) QUOTE(x)
#define JOIN(a, b) a ## b
#define TWICE(f, x) f(f(x))
#define NEXT(x) ((x) + 1)
#define itself (itself + 1)
#define ping(x) pong(x) a
#define pong(x) ping(x) b
#define NOTHING
#define MINUS -
#define LONG_ONE 1 + \
    2

#if defined GIVEN && !defined(ABSENT) && GIVEN * 2 == 12 && ABSENT == 0
#  if -1 < 0u || 0 && 1 / 0
#    error the arithmetic of #if is wrong
#  elif 'a' == 97 && (1 ? 2 : 3) << 2 == 8
#    define CHOSEN "second"
#  else
#    define CHOSEN "third"
#  endif
#else
#  not a directive, and it is skipped @
#endif
#undef GIVEN
#ifdef GIVEN
#error it is still defined
#endif
#pragma unknown to anyone
#

int main(void)
{
    int JOIN(val, ue) = 5, a = 7, b = 2;
    printf("%s %d %d\n", CHOSEN, FROM_SIBLING, header_line);
    printf("%s|%s\n", QUOTE( a  +   "b\n" '\\' ), SPELL(NEXT(LONG_ONE)));
    printf("%s|%s\n", SPELL(itself), SPELL(ping(1)));
    printf("%d %d\n", TWICE(NEXT, value), NEXT (NOTHING JOIN(1, 0)));
    printf("%d %d\n", MINUS-value, a---b);
    pri\
ntf("%s /* kept */ %d\n", "??(tri??)", a/**/+/* ' */b);
    printf("%d %d %d %d\n", '\x41', '\101', '\'', (int)sizeof "a\0b" "\x4" "1");
    printf("%d %lu %g %g %d\n", 017, 0xFFul, 1.e1, .5E-1f, (int)L'w');
#line 500 "renamed.c"
    printf("%d %s %d\n", __LINE__, __FILE__, __STDC__);
    return 0;
}
