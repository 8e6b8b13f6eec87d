#include "check.h"
#include "varargs.h"

static double forward(const char *kinds, ...)
{
    va_list list;
    double number;
    va_start(list, kinds);
    CHECK(-1, next_int(&list));
    CHECK(-2, va_arg(list, int));
    number = digits_from(kinds, list);
    va_end(list);
    return number;
}

int main(void)
{
    struct big big = {{0, 0, 6}};
    double (*volatile indirect)(const char *, ...) = digits;
    CHECK_FLOAT(0, digits(""));
    CHECK_FLOAT(123456789, digits("ilpilpili", 1, 2L, "\3", 4, 5L, "\6", (char)7, 8L, 9));
    CHECK_FLOAT(1234567891, digits("dddddddddd", 1., 2.F, 3., 4., 5., 6., 7., 8., 9.F, 1.));
    CHECK_FLOAT(123456789, indirect("LiiiiiiLd", 1.L, 2, 3, 4, 5, 6, 7, 8.L, 9.));
    CHECK_FLOAT(987654321, forward("didLiiiLd", -1, -2, 9., 8, 7., 6.L, 5, 4, 3, 2.L, 1.));
    CHECK_FLOAT(5789, after_integers(1, 2, 3, 4, 5, 6, 7, 8, 9.));
    CHECK_FLOAT(10012, after_doubles(1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2.));
    CHECK_FLOAT(4234, after_memory(big, 7, 3, 4.));
    return finish();
}
