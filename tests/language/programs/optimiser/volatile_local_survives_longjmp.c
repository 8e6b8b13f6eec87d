/* Stores to a volatile local that look overwritten are seen after a jump from an inlinable call. */
/* verify: role=pass feature=optimisation feature=setjmp feature=qualifiers */
/* verify: flags="-std=c89 -pedantic-errors" */
#include <setjmp.h>
int printf(const char *, ...);
static jmp_buf handler;
static void fail_at(int step, int failing)
{
    if (step == failing)
        longjmp(handler, 1);
}
int main(void)
{
    volatile struct { int step; double share; } progress;
    int step;
    if (setjmp(handler)) {
        printf("%d %g\n", progress.step, progress.share);
        return 0;
    }
    for (step = 0; step < 8; step++) {
        progress.step = step;
        progress.share = step / 8.0;
        fail_at(step, 5);
        progress.step = -1;
    }
    return 0;
}
