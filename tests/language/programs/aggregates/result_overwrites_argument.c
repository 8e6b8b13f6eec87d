/* A returned struct is not built in its destination while the callee can still read that. */
/* verify: role=irgen feature=structs */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

struct triple { long a, b, c; };
static struct triple rotate(const struct triple *from)
{
    struct triple to;
    to.a = from->b;
    to.b = from->c;
    to.c = from->a;
    return to;
}

int main(void)
{
    struct triple value = {1, 2, 3};
    value = rotate(&value);
    printf("%ld %ld %ld\n", value.a, value.b, value.c);
    return 0;
}
