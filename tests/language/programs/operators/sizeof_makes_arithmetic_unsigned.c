/* An int that meets a sizeof becomes an unsigned long. */
/* verify: role=typecheck role=consteval feature=sizeof feature=integer-conversions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile int negative = -8;
    printf("%lx %lu\n", negative / sizeof(int), negative % sizeof "ab");
    printf("%lx %.0f\n", -sizeof(short) >> 60, (double)(sizeof(char) - 2));
    printf("%d\n", negative / (int)sizeof(int));
    return 0;
}
