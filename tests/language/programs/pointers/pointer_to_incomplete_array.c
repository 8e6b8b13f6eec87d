/* A pointer to an array of unknown size can be followed, and completed by a conditional. */
/* verify: role=typecheck feature=pointers feature=sizeof */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int cells[3] = {7, 8, 9};
int main(void)
{
    int (*volatile unknown)[] = &cells;
    int (*known)[3] = unknown;
    printf("%d %d\n", (*unknown)[2], unknown == known);
    printf("%lu\n", sizeof *(known ? unknown : known));
    return 0;
}
