/* A constant expression may divide by zero in an operand that is not evaluated. */
/* verify: role=consteval feature=constant-expressions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static int either = 2 || 1 / 0, both = 0 && 1 % 0;
static double chosen = 1 ? 3 : 1 / 0 + 0.5;
static char sized[0 ? 1 / 0 : sizeof(1 / 0)];

int main(void)
{
    printf("%d %d %g %d\n", either, both, chosen, (int)sizeof sized);
    return 0;
}
