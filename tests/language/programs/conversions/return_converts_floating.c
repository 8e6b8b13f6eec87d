/* A returned value is converted to the function's type before the caller widens it. */
/* verify: role=irgen feature=floating-conversions feature=calls */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static float to_single(double value) { return value; }
static unsigned char to_byte(long double value) { return value; }
static long double to_extended(unsigned long value) { return value; }
int main(void)
{
    volatile double tenth = 0.1;
    volatile unsigned long largest = -1;
    double single = to_single(tenth), byte = to_byte(tenth + 250);
    printf("%.17g %g %.0Lf\n", single, byte, to_extended(largest));
    return 0;
}
