/* A cast to a narrower floating type rounds, even when the value is widened again at once. */
/* verify: role=pass feature=floating-conversions feature=casts */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile double third = 1.0 / 3;
    volatile long double fine = 1.0L / 3;
    volatile int odd = 33554435;
    printf("%.17g %.20Lg\n", (double)(float)third, (long double)(double)fine);
    printf("%d %d\n", (int)(float)odd, (int)(double)odd);
    return 0;
}
