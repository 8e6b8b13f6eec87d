/* An array keeps the size that an earlier declaration gave, though its initialiser is short. */
/* verify: role=symbols role=typecheck feature=initialisers feature=arrays feature=linkage */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

extern int numbers[5];
int numbers[] = {1, 2};
static char text[8];
static char text[] = "ab";

int main(void)
{
    printf("%d %d\n", (int)sizeof numbers, numbers[4]);
    printf("%d %d\n", (int)sizeof text, text[7]);
    return 0;
}
