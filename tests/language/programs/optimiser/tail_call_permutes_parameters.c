/* A tail call assigns all its parameters at once, and only some calls add a term. */
/* verify: role=pass feature=optimisation feature=calls */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static long rotate(long first, long second, long third, int turns)
{
    if (turns == 0)
        return first * 100 + second * 10 + third;
    if (turns % 2)
        return rotate(second, third, first, turns - 1);
    return rotate(third, second, first, turns - 1) + 1000 * first;
}
int main(void)
{
    volatile int turns = 5;
    printf("%ld %ld\n", rotate(1, 2, 3, turns), rotate(1, 2, 3, turns - 1));
    return 0;
}
