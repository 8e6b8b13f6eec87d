/* Folding keeps the sign of a floating zero, and an integer zero has none. */
/* verify: role=consteval role=irgen feature=floating-constants feature=constant-expressions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static double zeros[] = {-0.0, -0, 0.0 * -1, -0.0 + 0.0, -0.0 - 0.0, - -0.0};
static float single = -0.0;
static long double extended = -0.0f;

int main(void)
{
    int i;
    for (i = 0; i < 6; i++) printf("%g\n", zeros[i]);
    printf("%g %Lg %d\n", single, extended, !-0.0);
    return 0;
}
