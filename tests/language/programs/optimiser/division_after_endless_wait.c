/* An invariant division is not moved above an inner loop that only a signal ends. */
/* verify: role=pass feature=optimisation feature=loops */
/* verify: flags="-std=c89 -pedantic-errors" */
#include <signal.h>
int printf(const char *, ...);
unsigned ualarm(unsigned, unsigned);
void _exit(int);
int fflush(void *);
static volatile int ready, zero, result;
static void leave(int number) { _exit(number != SIGALRM); }
int main(void)
{
    int divisor = zero;
    printf("waiting\n");
    fflush(0);
    signal(SIGALRM, leave);
    ualarm(20000, 0);
    do {
        while (!ready)
            ;
        result = 100 / divisor;
    } while (result);
    return 0;
}
