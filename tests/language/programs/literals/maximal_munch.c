/* The longest token is taken, whatever would parse. */
/* verify: role=lex role=parse feature=tokens */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    int a = 5, b = 2, c;
    c = a+++b;
    printf("%d %d\n", a, c);
    c = a---b;
    printf("%d %d\n", a, c);
    c=-a;
    printf("%d %d %d\n", c, a-->b, b&&&c);
    return 0;
}
