/* A float that is added to by a double is rounded once, after the sum. */
/* verify: role=typecheck feature=assignment feature=floating-arithmetic */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile double nudge = 1.0 / 16777216 + 1e-15;
    float once = 1, twice = 1;
    once += nudge;
    twice += (float)nudge;
    printf("%.9g %.9g\n", once, twice);
    return 0;
}
