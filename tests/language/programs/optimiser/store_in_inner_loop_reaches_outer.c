/* A rare store in an inner loop changes what the outer loop loads. */
/* verify: role=pass feature=optimisation feature=loops */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int scale = 1;
int main(void)
{
    int *volatile hidden = &scale;
    int *alias = hidden, row, column, total = 0;
    for (row = 0; row < 4; row++) {
        total += scale;
        for (column = 0; column < row; column++)
            if (column == 1)
                *alias *= 10;
    }
    printf("%d %d\n", total, scale);
    return 0;
}
