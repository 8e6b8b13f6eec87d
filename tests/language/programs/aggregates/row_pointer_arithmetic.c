/* Pointers to rows step and subtract by whole rows, however the subscript is spelt. */
/* verify: role=typecheck role=irgen feature=arrays */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static short cube[3][5][7];

int main(void)
{
    short (*row)[7] = cube[1] + 4;
    int back = -3;
    cube[1][1][6] = 9;
    printf("%d %d\n", row[back][6], 6[back[row]]);
    printf("%d %d\n", (int)(cube[1] - row), (int)(cube + 3 - cube));
    printf("%d\n", (int)((char *)(&cube + 1) - (char *)cube));
    return 0;
}
