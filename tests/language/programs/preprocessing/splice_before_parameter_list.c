/* A splice before ( leaves a macro function-like; a comment makes it object-like. */
/* verify: role=gate role=preprocess feature=line-splices feature=macros feature=comments */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

#define SPLICED\
(x) + 1
#define COMMENTED/**/(x) + 1

int main(void)
{
    int x = 40;
    printf("%d %d\n", SPLICED(7), COMMENTED);
    return 0;
}
