/* A trigraph can be one character of a longer operator. */
/* verify: role=gate role=lex feature=trigraphs feature=tokens */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    int bits = 12;
    bits ??!= 3;
    printf("%d\n", bits);
    bits ??'= 5;
    printf("%d %d\n", bits, 0 ??!??! bits);
    printf("%d\n", 0 ??!| 0 |??! 7);
    return 0;
}
