/* A signed sum computed on a guess lends no range to a word that was never set. */
/* verify: role=pass feature=optimisation feature=integer-arithmetic */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
union word { int whole; struct { unsigned low : 31, top : 1; } bits; };
static union word kept;
void fill(int value, int is_safe)
{
    union word word;
    int positive = value & 0x7fffffff;
    if (is_safe)
        word.whole = positive + 2;
    word.bits.top = 0;
    kept = word;
}
int main(void)
{
    void (*volatile call)(int, int) = fill;
    call(2147483647, 0);
    printf("%d\n", kept.bits.top);
    return 0;
}
