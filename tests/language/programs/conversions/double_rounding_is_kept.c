/* Rounding to double and then to float differs from rounding once. */
/* verify: role=pass role=consteval feature=floating-conversions feature=long-double */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
#define ABOVE_A_TIE (1 + 1.0L / 16777216 + 1.0L / 1152921504606846976L)
static float folded_once = (float)ABOVE_A_TIE, folded_twice = (float)(double)ABOVE_A_TIE;
int main(void)
{
    volatile long double value = ABOVE_A_TIE;
    printf("%.9g %.9g\n", (float)value, (float)(double)value);
    printf("%.9g %.9g\n", folded_once, folded_twice);
    return 0;
}
