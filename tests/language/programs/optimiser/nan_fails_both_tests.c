/* That one floating comparison failed does not decide its opposite. */
/* verify: role=pass feature=optimisation feature=comparisons */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static const char *order(double left, double right)
{
    if (left < right)
        return "less";
    if (left >= right)
        return left == right ? "equal" : "greater";
    return left == left ? "right is NaN" : "left is NaN";
}
int main(void)
{
    volatile double zero = 0;
    double nan = zero / zero;
    printf("%s, %s, %s\n", order(nan, 1), order(1, nan), order(zero, -zero));
    return 0;
}
