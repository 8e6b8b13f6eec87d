/* The variable arguments start after named ones that were passed on the stack. */
/* verify: role=isel feature=varargs */
/* verify: flags="-std=c89 -pedantic-errors" */
#include <stdarg.h>
int printf(const char *, ...);
struct block { char text[20]; };
static void show(long double extended, struct block block, int count, ...)
{
    va_list list;
    printf("%Lg %s", extended, block.text);
    va_start(list, count);
    while (count--)
        printf(" %d", va_arg(list, int));
    printf(" %Lg\n", va_arg(list, long double));
    va_end(list);
}
int main(void)
{
    struct block block = {"named"};
    show(0.5L, block, 7, 1, 2, 3, 4, 5, 6, 7, 8.5L);
    return 0;
}
