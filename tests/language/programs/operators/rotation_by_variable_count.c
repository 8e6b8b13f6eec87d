/* Shifts by a count and by its complement rotate, for a count of zero too. */
/* verify: role=isel role=regalloc feature=bitwise-operators */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static unsigned rotate(unsigned word, int count) { return word << count | word >> (-count & 31); }
static unsigned char rotate_byte(unsigned char byte, int count)
{
    return byte << count | byte >> (8 - count);
}
int main(void)
{
    volatile int zero = 0;
    int count;
    for (count = zero; count <= 8; count += 4)
        printf("%x %x\n", rotate(0x87654321, count), rotate_byte(0xa5, count));
    return 0;
}
