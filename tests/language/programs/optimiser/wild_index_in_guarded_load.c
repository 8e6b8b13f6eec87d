/* A guarded load from a named array is not hoisted with an index that is out of range. */
/* verify: role=pass feature=optimisation feature=loops */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int table[4] = {1, 2, 3, 4};
static int sum(long index, int turns)
{
    int total = 0;
    do {
        if (index < 4)
            total += table[index];
        total++;
    } while (--turns);
    return total;
}
int main(void)
{
    volatile long far = 1L << 44, near = 2;
    printf("%d %d\n", sum(far, 5), sum(near, 5));
    return 0;
}
