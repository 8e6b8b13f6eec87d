/* Parameter declarations follow the whole declarator of an old-style definition. */
/* verify: role=parse role=declarator feature=old-style-functions feature=declarators */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

typedef short Small;
static int grid[2][2] = {{1, 2}, {3, 4}};
static int (*row(n))[2] Small n; { return grid + n; }
static int negate(n) { return -n; }
static int (*(choose)(unused, f))() int f(); const unused; { return f; }

int main(void)
{
    printf("%d %d\n", (*row(1))[1], choose(0, negate)(6));
    return 0;
}
