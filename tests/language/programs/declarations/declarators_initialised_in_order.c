/* Objects and functions share a declaration, and its initialisers run left to right. */
/* verify: role=irgen role=symbols feature=declarators feature=initialisers */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static int ticks;
int tick(void) { return ++ticks; }

int main(void)
{
    int a = tick(), tick(void), *p = &a, b = (*p)++ + tick(), list[2], c = a * 10 + b;
    printf("%d %d %d %d\n", a, b, c, (int)sizeof list);
    return 0;
}
