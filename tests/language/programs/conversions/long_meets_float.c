/* An integer of any width that meets a float is rounded to float, not to double. */
/* verify: role=typecheck feature=floating-conversions feature=comparisons */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile long odd = 16777217;
    volatile float even = 16777216;
    printf("%d %d\n", odd == even, odd == (double)even);
    printf("%.1f %.1f\n", odd - even, odd - (double)even);
    printf("%d\n", 16777217L > 16777216.0f);
    return 0;
}
