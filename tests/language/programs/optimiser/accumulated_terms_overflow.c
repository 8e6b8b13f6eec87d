/* Summed from the front, the terms of a recursive sum overflow; from the back they do not. */
/* verify: role=pass feature=optimisation feature=calls */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int sum(const int *terms, int count)
{
    if (count == 0)
        return 0;
    return *terms + sum(terms + 1, count - 1);
}
int main(void)
{
    static int terms[] = {2000000000, 2000000000, -2000000000, -5};
    volatile int count = 4;
    long total = sum(terms, count);
    printf("%ld %d\n", total, total > 0);
    return 0;
}
