/* An object may be changed through the unsigned or the qualified version of its type. */
/* verify: role=pass role=irgen feature=optimisation feature=pointers */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static long through_unsigned(long *object, unsigned long *view)
{
    *object = 1;
    *view = 2;
    return *object;
}
static int through_const(short *object, const unsigned short *view)
{
    int before = *view;
    *object = -1;
    return *view - before;
}
int main(void)
{
    static long wide;
    static short narrow;
    void *volatile first = &wide, *volatile second = &narrow;
    printf("%ld %d\n", through_unsigned(first, first), through_const(second, second));
    return 0;
}
