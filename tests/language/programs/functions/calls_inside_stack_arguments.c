/* Calls that compute stack arguments do not overwrite those already computed. */
/* verify: role=isel role=regalloc feature=calls feature=struct-values */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
struct triple { long a, b, c; };
static struct triple join(struct triple left, long double middle, struct triple right)
{
    left.b = middle;
    left.c = left.c * 10 + right.c;
    return left;
}
int main(void)
{
    struct triple (*volatile call)(struct triple, long double, struct triple) = join;
    struct triple one = {1, 1, 1}, two = {2, 2, 2}, all;
    all = call(call(one, 3, two), call(two, 4, two).b, call(two, 5, one));
    printf("%ld %ld %ld\n", all.a, all.b, all.c);
    return 0;
}
