#include <stdarg.h>
#include "classes.h"

double others;

#define DEFINE(type, first, last) \
    ROOMY(type) { \
        others = whole * 10 + real; \
        value.last += 1; \
        return value; \
    } \
    CROWDED(type) { \
        others = (a + b + c + d + e + p + q + r + s + t + u + v) * 100 + whole * 10 + real; \
        value.last += spilled.first + spilled.last; \
        return value; \
    }
EACH_TYPE(DEFINE)

#define DEFINE_VARIADIC(type, first, last) \
    VARIADIC(type) { \
        va_list list; \
        type value, next; \
        va_start(list, count); \
        value = va_arg(list, type); \
        others = va_arg(list, int); \
        while (--count) { next = va_arg(list, type); value.last += next.first + next.last; } \
        others = others * 10 + va_arg(list, double); \
        va_end(list); \
        return value; \
    }
EACH_VARIADIC_TYPE(DEFINE_VARIADIC)
