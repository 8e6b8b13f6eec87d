/* A mask or an extension may go only if none of the bits that it changes is used. */
/* verify: role=pass feature=optimisation feature=bitwise-operators */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile unsigned value = 0xabcd80ff, count = 0x31;
    printf("%x %x\n", (signed char)value & 0x1ff, (unsigned char)(value & 0x7f));
    printf("%x %x\n", (value | 0x100) >> 8, (value ^ 0x80) >> 7);
    printf("%x %lx\n", 1u << (count & 15), 1ul << (count & 31));
    printf("%lx\n", (unsigned long)(unsigned)((unsigned long)value << 4));
    return 0;
}
