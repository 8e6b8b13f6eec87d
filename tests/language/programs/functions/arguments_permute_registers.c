/* Parameters passed on in another order form cycles in both classes of register. */
/* verify: role=regalloc role=emit feature=calls feature=register-pressure */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static void show(int a, int b, int c, int d, int e, int f, double x, double y, double z)
{
    printf("%d %d %d %d %d %d %g %g %g\n", a, b, c, d, e, f, x, y, z);
}
typedef void Nine(int, int, int, int, int, int, double, double, double);
static Nine *volatile next = show;
static void permute(int a, int b, int c, int d, int e, int f, double x, double y, double z)
{
    next(b, a, d, e, c, a, z, x, y);
}
int main(void)
{
    Nine *volatile first = permute;
    first(1, 2, 3, 4, 5, 6, 7, 8, 9);
    return 0;
}
