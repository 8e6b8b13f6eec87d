/* A structure and its first member are reached through each other's pointers. */
/* verify: role=pass role=irgen feature=pointers feature=casts */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
struct base { int kind; };
struct derived { struct base base; int extra; };
static int reassign(struct derived *derived, struct base *base, int *kind)
{
    static const struct base other = {7};
    derived->base.kind = 1;
    *base = other;
    *kind += ((struct derived *)base)->extra;
    return derived->base.kind;
}
int main(void)
{
    static struct derived derived = {{0}, 30};
    void *volatile pointer = &derived;
    printf("%d\n", reassign(pointer, pointer, pointer));
    return 0;
}
