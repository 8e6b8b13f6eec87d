/* Any integral constant expression that is zero makes a null pointer. */
/* verify: role=consteval role=typecheck feature=initialisers feature=constant-expressions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

enum { NONE };
static int *nulls[] = {NONE, '\0', 0UL, !1, (char)256, (int)0.9, sizeof(char) - 1, (void *)0};
static int (*function)(void) = (void *)(1 - 1);

int main(void)
{
    int i, count = 0;
    for (i = 0; i < 8; i++) count += nulls[i] == 0;
    printf("%d %d\n", count, !function);
    printf("%d\n", (int)sizeof *(count ? nulls[0] : (void *)NONE));
    return 0;
}
