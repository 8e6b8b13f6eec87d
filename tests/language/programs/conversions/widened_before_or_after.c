/* Unsigned arithmetic wraps in its own width before an assignment widens it. */
/* verify: role=irgen feature=integer-conversions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile unsigned large = 0xc0000000;
    unsigned long sum = large + large, product = large * 3, shifted = large << 1;
    long difference = 1 - large, complement = ~large;
    printf("%lx %lx %lx %ld %ld\n", sum, product, shifted, difference, complement);
    printf("%lx %lx\n", (unsigned long)large + large, ~(unsigned long)large);
    return 0;
}
