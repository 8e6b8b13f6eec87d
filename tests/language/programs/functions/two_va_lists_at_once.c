/* Two lists over the same arguments advance apart from each other. */
/* verify: role=irgen role=isel feature=varargs */
/* verify: flags="-std=c89 -pedantic-errors" */
#include <stdarg.h>
int printf(const char *, ...);
static void differences(int count, ...)
{
    va_list ahead, behind;
    va_start(ahead, count);
    va_start(behind, count);
    (void)va_arg(ahead, double);
    while (--count)
        printf("%g\n", va_arg(ahead, double) - va_arg(behind, double));
    va_end(ahead);
    va_end(behind);
}
int main(void)
{
    differences(10, 0., 1., 4., 9., 16., 25., 36., 49., 64., 81.);
    return 0;
}
