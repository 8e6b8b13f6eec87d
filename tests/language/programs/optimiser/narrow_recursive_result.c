/* A recursive sum that returns a narrow type is truncated at every level. */
/* verify: role=pass feature=optimisation feature=integer-conversions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static unsigned char bytes(int count) { return count ? 100 + bytes(count - 1) : 0; }
static short halves(int count) { return count ? halves(count - 1) + 20000 : 1; }
int main(void)
{
    volatile int count = 6;
    printf("%d %d\n", bytes(count), halves(count));
    return 0;
}
