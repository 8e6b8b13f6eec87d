/* A string literal is an array lvalue, until an operator makes it decay. */
/* verify: role=typecheck feature=string-literals feature=arrays feature=sizeof */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static char (*whole)[6] = &"hello";

int main(void)
{
    int yes = 1;
    printf("%d %c\n", (int)sizeof *whole, (*whole)[1]);
    printf("%d %d\n", (int)sizeof(("abc")), (int)sizeof(yes ? "abc" : "def"));
    printf("%d %d %d\n", (int)sizeof "", !"", (int)sizeof "abc"[0]);
    return 0;
}
