/* The same 32 bits, extended by sign and by zero, are different longs. */
/* verify: role=pass feature=integer-conversions feature=comparisons */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile int negative = -5;
    volatile unsigned same_bits = 0xfffffffb;
    long by_sign = negative, by_zero = same_bits;
    printf("%d %d\n", by_sign == by_zero, by_sign < by_zero);
    printf("%d %d\n", (unsigned long)by_sign > 0xffffffff, by_zero > 7);
    printf("%d %d\n", by_sign == 0xfffffffbL, by_zero == -5L);
    return 0;
}
