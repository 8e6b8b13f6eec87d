/* A later declaration with empty parentheses does not erase the prototype. */
/* verify: role=symbols role=typecheck feature=prototypes */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static double half(double n) { return n / 2; }
static double half();
long widen(long n) { return n; }

int main(void)
{
    long widen();
    printf("%g %ld %ld\n", half(3), widen(-1), widen(2.9));
    return 0;
}
