/* Each level of a recursion has its own jump buffer, and gets its own parameters back. */
/* verify: role=regalloc role=emit feature=setjmp */
/* verify: flags="-std=c89 -pedantic-errors" */
#include <setjmp.h>
int printf(const char *, ...);
static void descend(int depth, double weight, jmp_buf parent)
{
    jmp_buf own;
    if (setjmp(own) == 0) {
        if (depth < 3)
            descend(depth + 1, weight / 2, own);
    }
    printf("%d %g\n", depth, weight);
    if (parent)
        longjmp(parent, 1);
}
int main(void)
{
    volatile double weight = 12;
    descend(0, weight, 0);
    return 0;
}
