/* A variable that is unset on the paths that never read it keeps its value on the others. */
/* verify: role=pass feature=optimisation feature=selection */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int latest(const int *items, int count)
{
    int found = 0, value, i;
    for (i = 0; i < count; i++)
        if (items[i] > 0) {
            value = found ? value + items[i] : 100;
            found = 1;
        }
    return found ? value : -1;
}
int main(void)
{
    static int items[] = {0, 4, -1, 6};
    volatile int one = 1;
    printf("%d %d %d\n", latest(items, one), latest(items, one + 1), latest(items, one + 3));
    return 0;
}
