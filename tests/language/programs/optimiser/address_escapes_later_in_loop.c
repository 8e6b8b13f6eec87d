/* An address that escapes at the end of one turn is used at the start of the next. */
/* verify: role=pass feature=optimisation feature=pointers */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int spare;
static int *volatile target = &spare;
int main(void)
{
    int local, turn;
    for (turn = 0; turn < 3; turn++) {
        local = turn;
        *target = 50;
        printf("%d\n", local);
        target = &local;
    }
    return 0;
}
