/* An if or a switch with nothing to choose between still evaluates its expression. */
/* verify: role=pass role=irgen feature=selection */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int calls;
static int count(void) { return ++calls; }
int main(void)
{
    volatile int cell = 0;
    if (count()) {
    } else {
    }
    if (cell++ && count())
        ;
    if (cell++ && count())
        ;
    switch (count()) {
    case 1: default:;
    }
    printf("%d %d\n", calls, cell);
    return 0;
}
