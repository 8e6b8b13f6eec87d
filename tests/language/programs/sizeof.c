/* sizeof, type names and integer constant expressions. */
/* verify: role=typecheck role=consteval feature=sizeof feature=constant-expressions */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

int never_defined(void);
enum { COUNT = (3 > 2 ? 4 : 5) * (int)2.9 + (char)257 + sizeof(short) };
static char sized[COUNT % 4 << 1 | !0];

int main(void)
{
    int i = 0, grid[3][5];
    char small = 0;
    CHECK(11, COUNT);
    CHECK(7, sizeof sized);
    CHECK(2, sizeof(short int unsigned));
    CHECK(8, sizeof(int long signed));
    CHECK(16, sizeof(double long));
    CHECK(24, sizeof(int *[3]));
    CHECK(8, sizeof(int (*)[3]));
    CHECK(16, sizeof(int (*const[2])(void)));
    CHECK(60, sizeof grid);
    CHECK(20, sizeof(grid)[0]);
    CHECK(8, sizeof(grid + 0));
    CHECK(8, sizeof(i, grid));
    CHECK(4, sizeof(i ? small : small));
    CHECK(1, sizeof(small += 1));
    CHECK(4, sizeof i++);
    CHECK(0, i);
    CHECK(4, sizeof never_defined());
    CHECK(8, sizeof sizeof 1);
    CHECK(3, sizeof(int) - 1);
    CHECK(0, -1 < sizeof(int));
    CHECK(4, sizeof(1L < 2L));
    return finish();
}
