/* A name passed over during its own expansion is never replaced later. */
/* verify: role=preprocess feature=macros */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static int count(int n) { return n + 100; }
static int item = 1;
#define count(n) count
#define item (item * 2)
#define SAME(x) x
#define CALL(f) f(5)

int main(void)
{
    printf("%d %d\n", CALL(count(0)), SAME(count(0))(6));
    printf("%d\n", SAME(CALL(SAME(SAME(count(1)))) + item));
    return 0;
}
