/* One argument is expanded, stringized and pasted; an unused one is never expanded. */
/* verify: role=preprocess feature=macros feature=stringizing feature=token-pasting */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

#define WORD 7
#define WORD_NEXT 8
#define SHOW(x) printf("%d %s %d\n", x, #x, x ## _NEXT)
#define PAIR(a, b) a + b
#define QUOTE(x) #x
#define DROP(x) 0

int main(void)
{
    SHOW(WORD);
    printf("%s %d\n", QUOTE(PAIR(1)), DROP(PAIR(1, 2, 3)));
    return 0;
}
