/* Each folded floating operation is rounded to its own type. */
/* verify: role=consteval feature=constant-expressions feature=floating-constants */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static double single = 16777216.f + 1.f + 1.f, twice = 16777216.f + 1. + 1.f;
static long double third = 1 / 3.0, extended = 1 / 3.0L, narrowed = (float)(1 / 3.0L);
static int same = 16777217 == 16777216.f;

int main(void)
{
    printf("%.0f %.0f %d\n", single, twice, same);
    printf("%.21Lg\n%.21Lg\n%.21Lg\n", third, extended, narrowed);
    return 0;
}
