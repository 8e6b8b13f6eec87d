/* No floating register survives a call, so each level keeps its own values in its frame. */
/* verify: role=regalloc feature=register-pressure feature=floating-arithmetic */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static double blend(int depth, float single, double real, long double extended)
{
    double left, right;
    if (depth == 0)
        return single + real + extended;
    left = blend(depth - 1, real, extended, single * 2);
    right = blend(depth - 1, extended, single, real + 1);
    return left * single - right * real + extended;
}
int main(void)
{
    volatile int depth = 3;
    printf("%.3f\n", blend(depth, 0.5f, 1.5, 2));
    return 0;
}
