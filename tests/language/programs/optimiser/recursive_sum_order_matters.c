/* Floating sums and integer differences in a recursion keep their order. */
/* verify: role=pass feature=optimisation feature=floating-arithmetic */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static double sum(const double *terms, int count)
{
    return count ? *terms + sum(terms + 1, count - 1) : 0;
}
static int alternate(int count) { return count ? count - alternate(count - 1) : 0; }
int main(void)
{
    static double terms[] = {1, 1e100, -1e100};
    volatile int count = 3;
    printf("%g %d\n", sum(terms, count), alternate(count + 4));
    return 0;
}
