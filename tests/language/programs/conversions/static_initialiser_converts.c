/* A static initialiser is converted as if by assignment. */
/* verify: role=consteval feature=integer-conversions feature=floating-conversions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static unsigned char byte = -2, from_real = 200.9;
static unsigned long widened = -1, widened_unsigned = -1u;
static double divided_first = 7 / 2, from_unsigned = -1u;
static float rounded = 2147483647;
int main(void)
{
    printf("%d %d %lx %lx\n", byte, from_real, widened, widened_unsigned);
    printf("%.1f %.1f %.1f\n", divided_first, from_unsigned, rounded);
    return 0;
}
