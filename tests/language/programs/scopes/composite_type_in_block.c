/* An inner declaration takes its array size from the visible one, and the reverse is local. */
/* verify: role=symbols feature=linkage feature=arrays feature=scopes */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

extern int known[5], open[];
static int inner(void) { extern int known[]; return sizeof known; }
static int sized(void) { extern int open[3]; return sizeof open; }
int known[5], open[] = {1, 2, 3};

int main(void)
{
    printf("%d %d %d\n", inner(), sized(), (int)sizeof open);
    return 0;
}
