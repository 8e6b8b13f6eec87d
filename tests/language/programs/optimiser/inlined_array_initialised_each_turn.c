/* An inlined function's array starts afresh on each turn, and apart from another copy's. */
/* verify: role=pass feature=optimisation feature=loops */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int tally(int index, int amount)
{
    int counts[6] = {1};
    counts[index] += amount;
    return counts[0] + counts[2] * 100;
}
int main(void)
{
    volatile int turns = 3;
    int turn;
    for (turn = 0; turn < turns; turn++)
        printf("%d\n", tally(turn, tally(2 - turn, 5)));
    return 0;
}
