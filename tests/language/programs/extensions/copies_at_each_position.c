/* Lists in a struct's array are copied at each position, and outlive the original's end. */
/* verify: role=irgen feature=va-copy */
int printf(const char *, ...);

#include <stdarg.h>

static void backwards(int count, ...)
{
    struct { char pad; va_list at[7]; } saved;
    va_list list;
    va_start(list, count);
    for (int i = 0; i < count; i++) { va_copy(saved.at[i], list); (void)va_arg(list, int); }
    va_end(list);
    while (count--) { printf("%d\n", va_arg(saved.at[count], int)); va_end(saved.at[count]); }
}

int main(void)
{
    backwards(7, 1, 2, 3, 4, 5, 6, 7);
    return 0;
}
