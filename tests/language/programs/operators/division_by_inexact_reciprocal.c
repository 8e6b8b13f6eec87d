/* Division by a constant is no multiplication unless the reciprocal is exact. */
/* verify: role=pass feature=floating-arithmetic */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile double five = 5, tiny = 1e-320;
    volatile float nine = 9;
    printf("%.17g %.17g %.9g\n", five / 3, five / 0.25, nine / 10);
    printf("%.17g\n", tiny / 4.9406564584124654e-324);
    printf("%.17g %.17g\n", five * 0.1 * 3, five * (0.1 * 3));
    return 0;
}
