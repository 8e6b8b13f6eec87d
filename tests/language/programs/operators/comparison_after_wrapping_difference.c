/* The sign of a wrapped difference is not the order of its operands. */
/* verify: role=isel feature=comparisons feature=integer-arithmetic */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile unsigned early = 0x7ffffff0, late = 0x80000010;
    unsigned first = early, second = late;
    printf("%d %d\n", (int)(second - first) > 0, (int)second > (int)first);
    if ((int)(first - second) < 0)
        printf("earlier\n");
    if ((int)(first + 0x20) < 0)
        printf("wrapped\n");
    printf("%d %d\n", first - second > 0, second + second < second);
    return 0;
}
