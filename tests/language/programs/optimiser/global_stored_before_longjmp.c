/* A global that a loop updates is in memory whenever the loop may be left by longjmp. */
/* verify: role=pass feature=optimisation feature=setjmp */
/* verify: flags="-std=c89 -pedantic-errors" */
#include <setjmp.h>
int printf(const char *, ...);
static jmp_buf handler;
static int total;
static void add_all(const int *items)
{
    for (;; items++) {
        total += *items;
        if (*items < 0)
            longjmp(handler, 1);
        total *= 2;
    }
}
int main(void)
{
    static int items[] = {1, 2, -3};
    total = 5;
    if (setjmp(handler) == 0)
        add_all(items);
    printf("%d\n", total);
    return 0;
}
