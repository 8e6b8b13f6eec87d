/* Pointer arithmetic, arrays and addressing modes. */
/* verify: role=typecheck role=isel feature=pointers feature=arrays */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

struct triple { int a, b, c; };
static int grid[3][4] = {{0, 1, 2, 3}, {4, 5, 6, 7}, {8, 9, 10, 11}};
static int corner(int rows[][4]) { rows++; return rows[1][3]; }
static int alias(int *first, int *second) { *first = 1; *second = 2; return *first; }
static int alias_bytes(int *word, char *byte) { *word = 0; *byte = 3; return *word; }

int main(void)
{
    struct triple triples[5];
    int *middle = &grid[1][2], **indirect = &middle, (*row)[4] = grid, local;
    signed char back = hide(-2);
    unsigned wrapped = hide(-1);
    short shorts[300];
    CHECK(4, middle[back]);
    CHECK(5, middle[hide(-1)]);
    CHECK(7, *(1 + middle));
    CHECK(5, *(middle - (unsigned)hide(1)));
    CHECK(7, middle[wrapped + 2]);
    CHECK(9, row[hide(2)][hide(1)]);
    CHECK(4, **++row);
    CHECK(11, corner(grid));
    CHECK(5, *--*indirect);
    CHECK(-3, &triples[hide(1)] - &triples[4]);
    CHECK(48, (char *)(&grid + 1) - (char *)grid);
    CHECK(1, triples + 5 > triples + hide(4));
    CHECK(1, (void *)grid == &grid[0][0]);
    CHECK(5, *(int *)hide_long((long)middle));
    CHECK(2, alias(&local, &local + hide(0)));
    CHECK(3, alias_bytes(&local, (char *)&local));
    shorts[254] = -9;
    CHECK(-9, shorts[(unsigned char)back]);
    return finish();
}
