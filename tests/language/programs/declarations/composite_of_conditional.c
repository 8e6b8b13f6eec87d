/* The result of ?: has the composite of its two pointer types. */
/* verify: role=typecheck feature=prototypes feature=arrays */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static double half(double n) { return n / 2; }

int main(void)
{
    double (*vague)() = half, (*exact)(double) = half;
    int row[3], (*open)[] = &row, (*sized)[3] = &row, yes = 1;
    printf("%g\n", (yes ? vague : exact)(7));
    printf("%d\n", (int)sizeof *(yes ? open : sized));
    return 0;
}
