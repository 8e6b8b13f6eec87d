/* An invariant division that follows a break is not done before the loop. */
/* verify: role=pass feature=optimisation feature=integer-arithmetic */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int share(const int *items, int amount, int parts)
{
    int total = 0;
    for (;; items++) {
        if (*items == 0)
            break;
        total += amount / parts + amount % parts;
    }
    return total;
}
int main(void)
{
    static int items[] = {1, 1, 0};
    volatile int zero = 0, two = 2;
    printf("%d %d\n", share(items + two, 9, zero), share(items, 9, two));
    return 0;
}
