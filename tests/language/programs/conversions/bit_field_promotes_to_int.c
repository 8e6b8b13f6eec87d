/* An unsigned bit-field promotes to int unless it is as wide as an int. */
/* verify: role=typecheck feature=integer-conversions feature=bit-fields */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
struct widths { unsigned narrow : 31; unsigned full : 32; };
int main(void)
{
    volatile struct widths widths = {1, 1};
    printf("%d %d\n", widths.narrow - 2 < 0, widths.full - 2 < 0);
    printf("%ld %ld\n", (long)-widths.narrow, (long)-widths.full);
    printf("%ld %ld\n", (long)(-8 / widths.narrow), (long)(-8 / widths.full));
    return 0;
}
