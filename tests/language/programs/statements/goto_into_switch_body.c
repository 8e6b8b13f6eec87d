/* After a goto into a switch's body, control falls through and break leaves the switch. */
/* verify: role=cfg role=irgen feature=goto feature=switch */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int walk(int value)
{
    int trace = 0;
    if (value < 0)
        goto middle;
    switch (value) {
    case 0: trace = 1;
    middle: trace += 20;
    case 1: trace += 300; break;
    default: trace = 4000; goto middle;
    }
    return trace;
}
int main(void)
{
    volatile int zero = 0;
    printf("%d %d %d %d\n", walk(zero - 1), walk(zero), walk(zero + 1), walk(zero + 2));
    return 0;
}
