/* A brace in the middle of an elided list belongs to the next member, not the next element. */
/* verify: role=typecheck feature=initialisers feature=structs */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

struct item { int a; int b[2]; struct { int c, d; } e; };
static struct item items[] = {1, {2}, 3, 4, 5, 6, 7, {8}, 9};

int main(void)
{
    unsigned i;
    for (i = 0; i < sizeof items / sizeof *items; i++) {
        struct item *at = items + i;
        printf("%d %d %d %d %d\n", at->a, at->b[0], at->b[1], at->e.c, at->e.d);
    }
    return 0;
}
