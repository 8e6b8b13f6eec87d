/* Stringizing keeps spellings, and only the white space that lay between tokens. */
/* verify: role=preprocess feature=stringizing */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

#define QUOTE(x) #x
#define TIGHT(a, b) QUOTE([a+b])
#define LOOSE(a, b) QUOTE([ a + b ])
#define WIDE(x) QUOTE(x) "|" # x

int main(void)
{
    printf("%s %s\n", TIGHT( 1 , 2 ), LOOSE(1,2));
    printf("%s\n", QUOTE("two  spaces"   L'\0'   0X1Fu 1.E+03 "\\"));
    printf("%s %s\n", QUOTE(a\x41), WIDE(( , )));
    return 0;
}
