/* A counter that starts positive and only rises may turn negative if it is allowed to wrap. */
/* verify: role=pass feature=optimisation feature=loops */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile int turns = 4;
    int turn, wide = 2147483646;
    signed char narrow = 126;
    for (turn = 0; turn < turns; turn++) {
        printf("%d %d %d %d\n", wide < 0, wide / 4 > 0, narrow < 0, narrow >> 1);
        wide = (int)((unsigned)wide + 1);
        narrow++;
    }
    return 0;
}
