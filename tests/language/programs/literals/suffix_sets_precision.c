/* A constant is rounded to its own type before it is widened. */
/* verify: role=normalize role=typecheck feature=floating-constants */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static long double tenths[] = {0.1f, 0.1, 0.1L};

int main(void)
{
    printf("%.21Lg\n%.21Lg\n%.21Lg\n", tenths[0], tenths[1], tenths[2]);
    printf("%d %d %d\n", 0.1f == 0.1, 0.1 == 0.1L, 0.5f == 0.5L);
    printf("%.0Lf\n", 18446744073709551615.L);
    return 0;
}
