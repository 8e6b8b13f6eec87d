/* A macro whose ( appears only after expansion waits for one more scan. */
/* verify: role=preprocess feature=macros feature=stringizing */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

#define QUOTE(x) #x
#define SPELL(x) QUOTE(x)
#define NOTHING
#define OPEN (
#define CLOSE )
#define NEXT(x) x+1
#define LATER NEXT NOTHING (1)
#define SCAN(x) x

int main(void)
{
    printf("%s\n", SPELL(LATER));
    printf("%s\n", SPELL(SCAN(LATER)));
    printf("%d\n", SCAN(NEXT OPEN 2 CLOSE));
    return 0;
}
