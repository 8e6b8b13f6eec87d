/* A jump may skip a test that its path decides, but the values joined there live on. */
/* verify: role=pass role=cfg feature=optimisation feature=selection */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int classify(int value)
{
    int kind, weight;
    if (value < 0)
        kind = 0, weight = 7;
    else if (value > 9)
        kind = 1, weight = value;
    else
        kind = value, weight = -value;
    if (kind == 1)
        weight *= 2;
    return kind * 1000 + weight;
}
int main(void)
{
    volatile int one = 1;
    printf("%d %d %d %d\n", classify(-one), classify(one), classify(one * 5), classify(one * 20));
    return 0;
}
