/* An old-style function takes promoted arguments, also through a prototyped pointer. */
/* verify: role=typecheck role=irgen feature=old-style-functions feature=prototypes */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static double scale(value, factor) float value; signed char factor; { return value * factor; }

int main(void)
{
    double (*exact)(double, int) = scale;
    float value = 1.5f;
    signed char factor = -2;
    printf("%g %g\n", scale(value, factor), exact(3, 4.9));
    return 0;
}
