/* An array in a block that is entered by goto does not share storage with a live one. */
/* verify: role=pass role=emit feature=optimisation feature=goto */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static void fill(int *cells, int value) { cells[0] = cells[3] = value; }
static void (*volatile opaque_fill)(int *, int) = fill;
int main(void)
{
    int turn = 0;
    goto inside;
    for (; turn < 2; turn++) {
        int outer[4];
    inside:
        opaque_fill(outer, 1 + turn);
        {
            int inner[4];
            opaque_fill(inner, 10 + turn);
            printf("%d %d\n", outer[3], inner[0]);
        }
    }
    return 0;
}
