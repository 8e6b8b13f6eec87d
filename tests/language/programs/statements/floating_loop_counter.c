/* A floating counter gathers rounding error in its own precision, which sets the turn count. */
/* verify: role=isel feature=loops feature=floating-arithmetic */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile double limit = 1;
    int single_turns = 0, double_turns = 0;
    float single;
    double real;
    for (single = 0; single < limit; single += 0.1f)
        single_turns++;
    for (real = 0; real < limit; real += 0.1)
        double_turns++;
    printf("%d %.9g %d %.17g\n", single_turns, single, double_turns, real);
    return 0;
}
