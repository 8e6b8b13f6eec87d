/* A copy of a whole union reads the member stored last, whatever was stored before. */
/* verify: role=pass feature=optimisation feature=unions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
union number { long whole; double real; };
static double last_stored(union number *number, double *real)
{
    long *whole = (long *)number;
    union number copy;
    *whole = 7;
    *real = 0.75;
    copy = *number;
    return copy.real;
}
int main(void)
{
    static union number number;
    union number *volatile outer = &number;
    double *volatile inner = &number.real;
    printf("%g\n", last_stored(outer, inner));
    return 0;
}
