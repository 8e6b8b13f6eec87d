/* In a type name, parentheses group a declarator unless they are empty or hold a type. */
/* verify: role=parse role=declarator feature=declarators feature=sizeof */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    printf("%d %d\n", (int)sizeof(char ([3])), (int)sizeof(char (([2])[5])));
    printf("%d %d\n", (int)sizeof(char (*)), (int)sizeof(char (*([3]))()));
    printf("%d\n", (int)sizeof *(short (*(*)[2])[7])0);
    printf("%d\n", (int)sizeof **(short (**)[7])0);
    return 0;
}
