/* A predefined macro is replaced in an argument, but not beside # or ##. */
/* verify: role=preprocess feature=predefined-macros feature=token-pasting feature=line-control */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

#define QUOTE(x) #x
#define SPELL(x) QUOTE(x)
#define PASTE(a, b) a ## b
#define JOIN(a, b) PASTE(a, b)

int main(void)
{
#line 90
    int JOIN(at, __LINE__) = 1, PASTE(at, __LINE__) = 2;
    printf("%d %d\n", at90, at__LINE__);
    printf("%s %s %s\n", QUOTE(__LINE__), SPELL(__LINE__), SPELL(__STDC__));
    printf("%d %d\n", PASTE(__LI, NE__), (int)sizeof SPELL(__TIME__));
    return 0;
}
