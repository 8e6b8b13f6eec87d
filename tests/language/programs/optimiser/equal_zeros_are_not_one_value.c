/* The two zeros compare equal, but neither may stand for the other at a join or after a test. */
/* verify: role=pass feature=optimisation feature=floating-arithmetic */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile double negative_zero = -0.0;
    volatile int turns = 2;
    double value = negative_zero, joined = 0.0;
    int turn;
    if (value == 0.0)
        printf("%g %g %g\n", value, value - 0.0, value - -0.0);
    for (turn = 0; turn < turns; turn++) {
        printf("%g\n", joined);
        joined = -0.0;
    }
    return 0;
}
