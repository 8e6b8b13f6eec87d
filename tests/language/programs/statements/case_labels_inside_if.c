/* A case label may lead into either arm of an if, whose test is then skipped. */
/* verify: role=irgen role=cfg feature=switch feature=selection */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int enter(int where, int flag)
{
    int trace = 0;
    switch (where) {
    case 0:
        if (flag) {
    case 1: trace += 1;
        } else {
    default: trace += 10;
        }
        trace += 100;
    }
    return trace;
}
int main(void)
{
    volatile int no = 0;
    printf("%d %d %d %d\n", enter(no, 1), enter(no, 0), enter(!no, 0), enter(no + 2, 1));
    return 0;
}
