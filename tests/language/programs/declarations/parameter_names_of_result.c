/* A definition's parameters are those next to its name, not those of the result's type. */
/* verify: role=declarator role=symbols feature=declarators feature=scopes */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static int add(int a, int b) { return a + b; }
static int b = 5;
static int (*pick(char a))(int a, int b)
{
    printf("%d %d %d\n", a, (int)sizeof a, b);
    return add;
}

int main(void)
{
    printf("%d\n", pick(7)(1, 2));
    return 0;
}
