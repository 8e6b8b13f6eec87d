/* Two shifts whose counts add up to the width or more do not wrap round. */
/* verify: role=pass feature=optimisation feature=bitwise-operators */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile unsigned word = 0x87654321;
    volatile int negative = -0x12345678;
    volatile unsigned long wide = 0x8765432187654321;
    printf("%x %x %d\n", word << 16 << 16, word >> 20 >> 13, negative >> 20 >> 20);
    printf("%lx %lx %lx\n", wide << 16 << 16, wide >> 40 >> 24, wide >> 4 << 8);
    printf("%x %d\n", word << 8 >> 4, (int)(word << 24) >> 24);
    return 0;
}
