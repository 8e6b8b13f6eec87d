/* The chosen arm is converted to the common type of both, from its own type. */
/* verify: role=typecheck feature=conditional-operator feature=floating-conversions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile int yes = 1, odd = 16777217;
    volatile unsigned large = 4000000000u;
    volatile signed char negative = -3;
    printf("%.1f %.1Lf\n", yes ? odd : 0.0f, yes ? large : 0.0L);
    printf("%ld %ld\n", yes ? large : -1L, (long)(yes ? negative : large));
    printf("%d\n", yes ? negative : (unsigned char)1);
    return 0;
}
