/* Conversion to float rounds subnormals to even, and keeps the sign of what underflows. */
/* verify: role=consteval role=isel feature=floating-conversions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
#define LEAST 1.4012984643248171e-45
static float folded[] = {LEAST * 0.5, LEAST * 0.75, LEAST * 1.5, LEAST * 2.5, LEAST * -0.25};
int main(void)
{
    static volatile double factors[] = {0.5, 0.75, 1.5, 2.5, -0.25};
    int i;
    for (i = 0; i < 5; i++)
        printf("%g %g\n", folded[i], (float)(LEAST * factors[i]));
    return 0;
}
