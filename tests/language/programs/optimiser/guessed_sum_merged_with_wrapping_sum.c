/* A signed sum computed on a guess lends no promise to the same sum in unsigned. */
/* verify: role=pass feature=optimisation feature=integer-arithmetic */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static void successors(int value, int is_safe)
{
    int positive = value & 0x7fffffff;
    int careful = is_safe ? positive + 2 : 0;
    int wrapped = (int)((unsigned)positive + 2);
    printf("%d %d %ld\n", careful, wrapped < 0, (long)wrapped);
}
int main(void)
{
    volatile int largest = 2147483647, no = 0;
    successors(largest, no);
    successors(largest - 9, !no);
    return 0;
}
