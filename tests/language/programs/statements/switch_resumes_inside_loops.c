/* A switch resumes a generator in the middle of two nested loops. */
/* verify: role=cfg role=irgen feature=switch feature=loops */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int next_pair(void)
{
    static int state, row, column;
    switch (state) {
    case 0:
        for (row = 1; row <= 3; row++)
            for (column = 1; column <= row; column++) {
                state = 1;
                return row * 10 + column;
    case 1:;
            }
    }
    return 0;
}
int main(void)
{
    int pair;
    while ((pair = next_pair()) != 0)
        printf("%d\n", pair);
    return 0;
}
