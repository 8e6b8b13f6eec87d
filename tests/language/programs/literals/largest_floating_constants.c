/* A constant just above the largest finite value rounds down to it. */
/* verify: role=normalize role=irgen feature=floating-constants */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static float single = 3.4028235677e38f;
static double twice = 1.7976931348623158e308;
static long double extended = 1.18973149535723176505e4932L;

int main(void)
{
    printf("%.9g %.17g %.21Lg\n", single, twice, extended);
    return 0;
}
