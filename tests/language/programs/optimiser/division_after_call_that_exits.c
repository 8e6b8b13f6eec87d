/* An invariant division is not moved above a call that never returns. */
/* verify: role=pass feature=optimisation feature=library */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
void exit(int);
static void require(int divisor)
{
    printf("divisor %d\n", divisor);
    if (divisor == 0)
        exit(0);
}
static void (*volatile check)(int) = require;
int main(void)
{
    volatile int zero = 0;
    int divisor = zero, total = 0;
    do {
        check(divisor);
        total += 100 / divisor;
    } while (total < 1000);
    printf("%d\n", total);
    return 0;
}
