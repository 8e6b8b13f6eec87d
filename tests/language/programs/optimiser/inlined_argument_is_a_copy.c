/* An inlined function's structure parameter does not follow changes to the argument. */
/* verify: role=pass feature=optimisation feature=struct-values */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
struct vector { long items[10]; };
static struct vector shared = {{1, 2, 3}};
static long change_both(struct vector copy, int index)
{
    shared.items[index] = 50;
    copy.items[0] = 60;
    return copy.items[index] + copy.items[0];
}
int main(void)
{
    volatile int index = 2;
    long result = change_both(shared, index);
    printf("%ld %ld %ld\n", result, shared.items[0], shared.items[2]);
    return 0;
}
