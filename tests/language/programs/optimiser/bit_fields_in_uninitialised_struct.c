/* Bit-fields that were set keep their values while their neighbours never are. */
/* verify: role=pass feature=optimisation feature=bit-fields */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
struct flags { unsigned low : 3; signed int middle : 9; unsigned never : 10; unsigned high : 10; };
int main(void)
{
    volatile int five = 5;
    struct flags flags, copy;
    int turn;
    if (five > 9)
        flags.never = 1;
    flags.middle = -five;
    for (turn = 0; turn < five; turn++)
        flags.low = turn;
    flags.high = 1023;
    copy = flags;
    printf("%d %d %d\n", copy.low, copy.middle, copy.high);
    return 0;
}
