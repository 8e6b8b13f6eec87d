/* What memory held before a cycle with two entries is not what it holds inside. */
/* verify: role=pass role=cfg feature=optimisation feature=goto */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int level;
static int climb(int enter_late)
{
    int total = 0;
    level = 1;
    if (enter_late)
        goto late;
early:
    total += level;
late:
    level *= 2;
    if (level < 20)
        goto early;
    return total;
}
int main(void)
{
    volatile int no = 0, yes = 1;
    printf("%d\n", climb(no));
    printf("%d\n", climb(yes));
    return 0;
}
