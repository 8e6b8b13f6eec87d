/* An automatic struct with a const member is initialised from any expression of its type. */
/* verify: role=typecheck role=irgen feature=initialisers feature=structs feature=qualifiers */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

struct fixed { const int n; char text[3]; };
static struct fixed one = {1, "a"}, two = {2, "b"};
static struct fixed get(void) { return two; }

int main(void)
{
    int no = 0;
    struct fixed called = get(), chosen = no ? called : one, last = (no++, chosen);
    register struct fixed copy = called;
    printf("%d %s %s %d\n", called.n, chosen.text, last.text, copy.n + no);
    return 0;
}
