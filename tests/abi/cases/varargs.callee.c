#include "varargs.h"

double digits_from(const char *kinds, va_list list)
{
    double number = 0;
    for (; *kinds; kinds++) {
        number *= 10;
        switch (*kinds) {
        case 'i': number += va_arg(list, int); break;
        case 'l': number += va_arg(list, long); break;
        case 'p': number += *va_arg(list, char *); break;
        case 'd': number += va_arg(list, double); break;
        case 'L': number += va_arg(list, long double); break;
        }
    }
    return number;
}

int next_int(va_list *list) { return va_arg(*list, int); }

#define READ_AFTER(last, kinds, fixed) \
    va_list list; \
    double number; \
    va_start(list, last); \
    number = digits_from(kinds, list); \
    va_end(list); \
    return (fixed) * 100 + number

double digits(const char *kinds, ...) { READ_AFTER(kinds, kinds, 0); }
double after_memory(struct big big, long double last, ...) { READ_AFTER(last, "id", big.values[2] * last); }

double after_integers(int a, int b, int c, int d, int e, int f, int g, ...)
{
    READ_AFTER(g, "id", a + b + c + d + e + f * g);
}

double after_doubles(double a, double b, double c, double d, double e, double f, double g, double h, double i, ...)
{
    READ_AFTER(i, "id", a + b + c + d + e + f + g + h * i);
}
