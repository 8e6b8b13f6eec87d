/* A setjmp may control a loop, which each longjmp then sends round again. */
/* verify: role=irgen role=cfg feature=setjmp feature=loops */
/* verify: flags="-std=c89 -pedantic-errors" */
#include <setjmp.h>
int printf(const char *, ...);
static jmp_buf retry;
static void attempt(int number) { longjmp(retry, number); }
int main(void)
{
    volatile int attempts = 0;
    while (setjmp(retry) < 3) {
        printf("attempt %d\n", ++attempts);
        attempt(attempts);
    }
    printf("done after %d\n", attempts);
    return 0;
}
