/* Bits that would be a signalling NaN survive a copy that is split by a floating member. */
/* verify: role=pass feature=optimisation feature=unions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
union word { float real; unsigned bits; };
static union word pass_on(union word word, int is_real)
{
    if (is_real)
        word.real *= 2;
    return word;
}
int main(void)
{
    volatile int no = 0;
    union word word;
    word.real = 0;
    word.bits = 0x7f800001;
    printf("%x %x\n", pass_on(word, no).bits, pass_on(word, 0).bits);
    return 0;
}
