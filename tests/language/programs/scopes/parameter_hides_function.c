/* A parameter or a local may take the name of its own function. */
/* verify: role=symbols feature=scopes */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static int twice(int twice) { return twice * 2; }
static int three(void) { int three = 3; return three; }
static int down(int n)
{
    { int down = n; if (down == 0) return 0; }
    return down(n - 1) + 2;
}

int main(void)
{
    printf("%d %d %d\n", twice(4), three(), down(5));
    return 0;
}
