/* Variadic functions: both register areas, the overflow area, and structures. */
/* verify: role=isel feature=varargs */
/* verify: flags="-std=c89 -pedantic-errors" */
#include <stdarg.h>
#include "check.h"

struct mixed { int whole; double part; };
struct big { long values[3]; };
int vsprintf(char *, const char *, va_list);

static double next(int kind, va_list *list)
{
    struct mixed mixed;
    struct big big;
    switch (kind) {
    case 'i': return va_arg(*list, int);
    case 'l': return va_arg(*list, long);
    case 'p': return *va_arg(*list, char *);
    case 'd': return va_arg(*list, double);
    case 'L': return va_arg(*list, long double);
    case 'm': mixed = va_arg(*list, struct mixed); return mixed.whole + mixed.part;
    default: big = va_arg(*list, struct big); return big.values[2];
    }
}

/* Reads each argument as one decimal digit, so that order shows in the result. */
static double digits(const char *kinds, ...)
{
    va_list list;
    double number = 0;
    va_start(list, kinds);
    while (*kinds) number = number * 10 + next(*kinds++, &list);
    va_end(list);
    return number;
}

static int format_twice(char *to, double fixed, const char *format, ...)
{
    va_list list;
    int length = 0, round;
    for (round = 0; round < fixed; round++) {
        va_start(list, format);
        length += vsprintf(to + length, format, list);
        va_end(list);
    }
    return length;
}

int main(void)
{
    struct mixed mixed = {3, 4};
    struct big big = {{0, 0, 8}};
    char buffer[64];
    CHECK_FLOAT(0, digits(""));
    CHECK_FLOAT(-8, digits("ii", (char)hide(-1), (short)2));
    CHECK_FLOAT(123456789, digits("ilpilpili", 1, 2L, "\3", 4, 5L, "\6", 7, 8L, 9));
    CHECK_FLOAT(1234567891.5, digits("dddddddddd", 1., 2.F, 3., 4., 5., 6., 7., 8., 9., 1.5F));
    CHECK_FLOAT(18273, digits("LbLmi", 1.L, big, 2.L, mixed, 3));
    CHECK_FLOAT(777777152, digits("mmmmmmiLd", mixed, mixed, mixed, mixed, mixed, mixed, 1, 5.L, 2.));
    CHECK(20, format_twice(buffer, 2, "%d %.1f %.1Lf;", 1, 2.5, 3.5L));
    CHECK_STRING("1 2.5 3.5;1 2.5 3.5;", buffer);
    return finish();
}
