/* Truncating a long double leaves later arithmetic rounding to nearest. */
/* verify: role=isel feature=floating-conversions feature=long-double */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile long double two = 2, three = 3;
    volatile long double before = two / three;
    volatile int whole = (int)(before * 4);
    volatile unsigned long wide = (unsigned long)(before * 2e19L);
    printf("%d %lu %d\n", whole, wide, two / three == before);
    return 0;
}
