/* An invariant load stays behind the test of a loop that never runs. */
/* verify: role=pass feature=optimisation feature=loops */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
long repeat(const long *value, int count)
{
    long total = 0;
    while (count-- > 0)
        total += *value;
    return total;
}
int main(void)
{
    long seven = 7, *volatile null = 0;
    volatile int none = 0, three = 3;
    printf("%ld %ld\n", repeat(null, none), repeat(&seven, three));
    return 0;
}
