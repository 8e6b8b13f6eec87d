/* An unsigned cut from a long converts to floating without the half that was cut off. */
/* verify: role=isel feature=floating-conversions feature=casts */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile unsigned long wide = 0xdeadbeef80000001;
    unsigned long value = wide;
    printf("%.1f %.1f\n", (double)(unsigned)value, (double)(int)value);
    printf("%.1f %.1Lf\n", (float)(unsigned)value, (long double)(unsigned)value);
    printf("%lx\n", value);
    return 0;
}
