/* A trip through an integer type drops the fraction, and with it the sign of a zero. */
/* verify: role=pass feature=floating-conversions feature=casts */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile double small = -0.5, large = 1e15 + 0.5;
    volatile float single = -2.75f;
    printf("%g %.1f\n", (double)(int)small, (double)(long)large);
    printf("%g %Lg\n", (float)(signed char)single, (long double)(short)small);
    return 0;
}
