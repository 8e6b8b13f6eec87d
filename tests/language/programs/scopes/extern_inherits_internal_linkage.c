/* A block's extern declaration refers to the visible static of that name. */
/* verify: role=symbols feature=linkage */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static int hidden = 3;
static int helper(void) { return 4; }

int main(void)
{
    extern int hidden;
    int helper(void);
    {
        extern int hidden;
        hidden += helper();
    }
    printf("%d\n", hidden);
    return 0;
}
