/* Constants on each side of what a sign-extended 32-bit immediate can hold. */
/* verify: role=isel role=emit feature=integer-arithmetic feature=bitwise-operators */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile long value = -3;
    static long stored;
    printf("%ld %ld\n", value + 0x7fffffffL, value + 0x80000000L);
    printf("%ld %ld\n", value - -0x80000000L, value - 0x80000000L);
    printf("%ld %lx\n", value * 0x80000001L, value & 0xffffffffL);
    printf("%lx %d\n", value ^ ~0x80000000L, value < -0x80000001L);
    *(volatile long *)&stored = 0x80000000L;
    printf("%ld\n", stored);
    return 0;
}
