/* Operands stay live across divisions and shifts that need fixed registers. */
/* verify: role=regalloc feature=register-pressure feature=integer-arithmetic */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static long mix(long first, long second, long third, long fourth)
{
    long quotient = third / fourth, remainder = fourth % third;
    long shifted = (first << fourth) / (third >> second);
    long square = third / third + (fourth << fourth);
    printf("%ld %ld %ld %ld\n", quotient, remainder, shifted, square);
    return first + second * quotient + third * remainder + fourth * shifted;
}
int main(void)
{
    long (*volatile call)(long, long, long, long) = mix;
    printf("%ld\n", call(1000, 2, 93, 7));
    return 0;
}
