/* A large result does not reach its destination while the callee can still read that. */
/* verify: role=irgen feature=struct-values */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
struct list { long items[5]; };
static struct list *watched;
static struct list reversed(void)
{
    struct list result;
    int i;
    for (i = 0; i < 5; i++)
        result.items[i] = watched->items[4 - i];
    return result;
}
int main(void)
{
    struct list list = {{1, 2, 3, 4, 5}};
    watched = &list;
    list = reversed();
    printf("%ld %ld %ld\n", list.items[0], list.items[3], list.items[4]);
    return 0;
}
