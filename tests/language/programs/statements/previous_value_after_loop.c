/* On each of a loop's exits, a variable and its previous value are both still needed. */
/* verify: role=regalloc feature=loops */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static void search(int start, int limit)
{
    int current = start, previous = -1;
    while (current != 1) {
        previous = current;
        current = current % 2 ? 3 * current + 1 : current / 2;
        if (current > limit)
            break;
    }
    printf("%d %d\n", previous, current);
}
int main(void)
{
    volatile int one = 1;
    search(one, 50);
    search(one + 5, 50);
    search(one + 6, 50);
    return 0;
}
