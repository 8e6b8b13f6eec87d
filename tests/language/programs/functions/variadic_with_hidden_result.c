/* The hidden result pointer takes a register, and moves where the variable arguments start. */
/* verify: role=isel feature=varargs feature=struct-values */
/* verify: flags="-std=c89 -pedantic-errors" */
#include <stdarg.h>
int printf(const char *, ...);
struct summary { long first, last, count; };
static struct summary summarise(long first, ...)
{
    struct summary summary = {0, 0, 1};
    va_list list;
    long next;
    va_start(list, first);
    for (summary.first = first; (next = va_arg(list, long)) != 0; summary.count++)
        summary.last = next;
    va_end(list);
    return summary;
}
int main(void)
{
    struct summary summary = summarise(11L, 12L, 13L, 14L, 15L, 16L, 0L);
    printf("%ld %ld %ld\n", summary.first, summary.last, summary.count);
    return 0;
}
