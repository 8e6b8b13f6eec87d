/* Trigraphs spell # and ##, and are gone before an argument is stringized. */
/* verify: role=gate role=preprocess feature=trigraphs feature=stringizing feature=token-pasting */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

??=define QUOTE(x) ??=x
??=define PASTE(a, b) a ??=??= b
#define MIXED(a, b) a #??= b

int main(void)
{
    printf("%s %s\n", QUOTE(a??(1??)), QUOTE("??/n"));
    printf("%d %d\n", PASTE(1, 2), MIXED(3, 4));
    return 0;
}
