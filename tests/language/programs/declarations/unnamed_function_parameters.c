/* Unnamed array and function parameters are adjusted, and match their pointer forms. */
/* verify: role=parse role=declarator feature=prototypes feature=declarators */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static int apply(int (), int ([]), int (*(int)), int [][2]);
static int apply(int (*f)(), int *list, int *(*g)(int), int (*grid)[2])
{
    return f(list[1]) + *g(0) + grid[1][0];
}
static int numbers[2][2] = {{1, 20}, {300, 4}};
static int twice(int n) { return 2 * n; }
static int *row(int n) { return numbers[n]; }

int main(void)
{
    printf("%d\n", apply(twice, numbers[0], row, numbers));
    return 0;
}
