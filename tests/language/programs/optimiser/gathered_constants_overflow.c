/* Two sums that each fit may have constants whose total does not. */
/* verify: role=pass feature=optimisation feature=integer-arithmetic */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile int low = -2147483647 - 1, high = 2147483647;
    int raised = low + 2000000000 + 2000000000;
    int lowered = high - 2000000000 - 2000000000;
    int flipped = (low | 5) - (-2147483647 - 1);
    printf("%ld %ld %ld\n", (long)raised, (long)lowered, (long)flipped);
    printf("%d %d %d\n", raised > 0, lowered < 0, flipped > 0);
    return 0;
}
