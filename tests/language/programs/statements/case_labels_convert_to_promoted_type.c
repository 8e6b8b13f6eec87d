/* Case labels convert to the promoted type of the value, not to its own narrow type. */
/* verify: role=typecheck role=consteval feature=switch */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int by_byte(unsigned char byte)
{
    switch (byte) {
    case -1: return 1;
    case 255: return 2;
    case 256: return 3;
    case 0: return 4;
    }
    return 0;
}
int main(void)
{
    volatile int all_ones = -1;
    printf("%d %d %d\n", by_byte(all_ones), by_byte(all_ones + 257), by_byte(all_ones + 2));
    return 0;
}
