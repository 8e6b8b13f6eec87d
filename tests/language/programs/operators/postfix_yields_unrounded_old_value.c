/* A postfix operator yields the old value, which undoing the step cannot recover. */
/* verify: role=irgen feature=increment feature=floating-arithmetic */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile float tiny = 1e-20f, limit = 16777216;
    volatile double negative_zero = -0.0;
    float small = tiny, large = limit;
    double zero = negative_zero;
    printf("%g %.1f %g\n", small++, large++, zero--);
    printf("%g %.1f %g\n", small, large, zero);
    return 0;
}
