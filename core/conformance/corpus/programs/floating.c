/* float, double and long double. */
int printf(const char *, ...);

volatile float third = 1.0f / 3;
volatile double zero = 0, big = 1e19;
volatile long double tiny = 1e-18L;
volatile unsigned long huge = 0xfffffffffffff800;

static double constants[] = {0.1f, 1e308 / 1e300, -0.0, (float)16777217, (int)-2.9, 1.5 < 2};
static long double precise = 1.0L / 3;

static long double horner(long double x, int terms)
{
    long double sum = 0;
    while (terms)
        sum = sum * x + terms--;
    return sum;
}

static float halved(float x) { return x / 2; }

int main(void)
{
    double nan = zero / zero, d = 2.5;
    long double one = 1;
    int i = 7;
    printf("%.10f %.10f %.10f\n", third * 3, third + 1.0, halved(third));
    printf("%d%d%d%d%d%d\n", nan < 1, nan >= 1, nan == nan, nan != nan, !nan, zero <= -zero);
    printf("%g %g %d\n", -zero, 1 / -zero, zero ? 1 : 2);
    printf("%lu %.0f %.0Lf\n", (unsigned long)big, (double)huge, (long double)huge);
    printf("%d %u %ld\n", (int)(-third * 8), (unsigned)(big / 3e9), (long)(tiny * -2.5e18L));
    i *= d, d -= i, d++;
    printf("%d %g\n", i, d);
    printf("%d %d %d\n", one + tiny > one, (double)(one + tiny) > 1, (int)sizeof precise);
    printf("%.19Lf %.4Lf\n", precise, horner(0.5L, 5) - horner(-one, 4) / 4);
    for (i = 0; i < 6; i++)
        printf("%.12g\n", constants[i]);
    return 0;
}
