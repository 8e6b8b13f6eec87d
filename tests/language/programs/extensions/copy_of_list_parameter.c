/* va_copy works on a va_list parameter, which is a pointer, and leaves it unread. */
/* verify: role=typecheck role=irgen feature=va-copy */
int printf(const char *, ...);

#include <stdarg.h>

static double peek(va_list list)
{
    va_list copy;
    va_copy(copy, list);
    double first = va_arg(copy, double);
    long double second = va_arg(copy, long double);
    va_end(copy);
    return first + second;
}
static void show(int unused, ...)
{
    va_list list;
    va_start(list, unused);
    printf("%g\n", peek(list));
    printf("%g\n", peek(list));
    va_end(list);
}

int main(void)
{
    show(0, 1.5, 20.0L);
    return 0;
}
