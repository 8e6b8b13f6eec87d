/* A floating initialiser is truncated toward zero, over the whole range of its integer type. */
/* verify: role=consteval feature=initialisers feature=constant-expressions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static unsigned long high = 1.8e19, exact = 18446744073709551615.0L;
static long least = -9223372036854775808.0;
static unsigned zero = -0.99, most = 4294967295.9;
static signed char small = -128.9f;

int main(void)
{
    printf("%lu %lu %ld\n", high, exact, least);
    printf("%u %u %d\n", zero, most, small);
    return 0;
}
