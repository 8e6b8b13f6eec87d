/* The L of a wide literal is part of its token, so no macro or parameter replaces it. */
/* verify: role=preprocess role=lex feature=wide-characters feature=macros feature=tokens */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

#define L "long "
#define SIZE(L) (int)sizeof L"ab"

int main(void)
{
    printf("%s\n", L "string");
    printf("%d %d\n", (int)sizeof L"string", SIZE(1));
    printf("%d %ld\n", L'x', 1L);
    return 0;
}
