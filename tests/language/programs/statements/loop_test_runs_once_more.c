/* A loop's test, with its side effects, runs exactly once more than its body. */
/* verify: role=irgen feature=loops */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int tests, steps;
static int below(int value, int limit) { tests++; return value < limit; }
int main(void)
{
    volatile int three = 3;
    int limit, i;
    for (limit = 0; limit <= three; limit += 3) {
        tests = steps = 0;
        for (i = 0; below(i, limit) || (tests += 100, 0); i++, steps++)
            continue;
        printf("%d %d\n", tests, steps);
    }
    return 0;
}
