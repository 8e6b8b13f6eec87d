/* The remainder of a negative number by a power of two is not its low bits. */
/* verify: role=pass feature=integer-arithmetic feature=comparisons */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile int start = -5;
    int value;
    for (value = start; value < 2; value++) {
        printf("%d %d %d ", value % 2 == 1, value % 2 != 0, value % 4 == -1);
        printf("%d %d %d\n", value % -4 == 0, value % 4 > 0, value / 4 == value >> 2);
    }
    return 0;
}
