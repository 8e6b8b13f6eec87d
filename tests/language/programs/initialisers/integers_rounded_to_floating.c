/* A 64-bit integer is rounded to a floating type once, not by way of double. */
/* verify: role=consteval feature=initialisers feature=constant-expressions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static float above_tie = 0x4000004000000001, top = 0xffffffffffffffff;
static double odd = 9007199254740993, high = 0x8000000000000401;
static long double exact = 0xffffffffffffffff;

int main(void)
{
    printf("%.0f %.0f\n", above_tie, top);
    printf("%.0f %.0f %.0Lf\n", odd, high, exact);
    return 0;
}
