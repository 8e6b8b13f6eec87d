/* Two declarations each supply a part of the composite type. */
/* verify: role=symbols role=typecheck feature=prototypes feature=arrays */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static double (*pick(void))();
static double half(double n) { return n / 2; }
static double (*pick())(double) { return half; }
static int grid[2][3];
extern int (*rows)[3];
int (*rows)[] = grid;

int main(void)
{
    printf("%g %d\n", pick()(5), (int)sizeof *rows);
    return 0;
}
