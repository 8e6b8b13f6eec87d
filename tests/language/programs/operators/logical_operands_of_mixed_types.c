/* Each operand of && and || is compared with zero in its own type. */
/* verify: role=irgen feature=logical-operators */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile long double tiny = 1e-4000L;
    volatile float negative_zero = -0.0f;
    char *volatile high = (char *)0x100000000;
    volatile int two = 2, four = 4;
    printf("%d %d %d\n", tiny && high, negative_zero || !high, two && four);
    printf("%d %d\n", (two || four) + (tiny || two), !tiny);
    return 0;
}
