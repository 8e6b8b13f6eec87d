/* A structure that needs two registers when one is left goes to the stack; the next takes it. */
/* verify: role=isel feature=calls feature=struct-values */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
struct pair { long first, second; };
static void show(int a, int b, int c, int d, int e, struct pair pair, int last)
{
    printf("%d %ld %ld %d\n", a + b + c + d + e, pair.first, pair.second, last);
}
int main(void)
{
    void (*volatile call)(int, int, int, int, int, struct pair, int) = show;
    struct pair pair = {60, 70};
    call(1, 2, 3, 4, 5, pair, 80);
    return 0;
}
