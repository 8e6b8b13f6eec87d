/* A comparison with the very edge of a value's range can go either way. */
/* verify: role=pass feature=optimisation feature=comparisons */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static void edges(unsigned value)
{
    printf("%d %d %d ", (value & 15) < 15, value % 10 >= 9, value >> 28 > 14);
    printf("%d %d ", (unsigned char)value + 1 == 256, (signed char)value <= -128);
    printf("%d %d\n", ((value & 8) | (value & 3)) > 10, (value & 255) / 5 != 51);
}
int main(void)
{
    volatile unsigned all = 0xffffffff, nine = 9, sign = 128;
    edges(all);
    edges(nine);
    edges(sign);
    return 0;
}
