/* Members are selected from values that are not lvalues: a call, an assignment, a comma. */
/* verify: role=typecheck role=irgen feature=structs */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

struct inner { char tag; double real; };
struct outer { int n; struct inner inner; };
static struct outer make(int n)
{
    struct outer made = {0, {'t', 2.5}};
    made.n = n;
    return made;
}

int main(void)
{
    struct outer a, b;
    printf("%g %d\n", make(1).inner.real, make(2).n * make(3).n);
    printf("%c\n", (a = b = make(4)).inner.tag);
    printf("%d\n", (b.n++, b).n + a.n);
    return 0;
}
