/* The default dialect replaces no trigraph, so none continues a line comment. */
/* verify: role=gate feature=trigraphs feature=comments */
int printf(const char *, ...);

int main(void)
{
    int n = 1; // Does this go on??/
n++;
    printf("%d %s %d\n", n, "what??!", (int)sizeof "??=");
    return 0;
}
