/* Each arm of a switch in a loop sets the constant that chooses the next arm. */
/* verify: role=pass role=cfg feature=optimisation feature=switch */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile int limit = 3;
    int state = 0, laps = 0, trace = 0;
    while (state != 4) {
        switch (state) {
        case 0: state = 2; break;
        case 1: state = ++laps < limit ? 2 : 4; break;
        case 2: state = laps == 1 ? 3 : 1; break;
        default: state = 1;
        }
        trace = trace * 5 + state;
    }
    printf("%d %d\n", laps, trace);
    return 0;
}
