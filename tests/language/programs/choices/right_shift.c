/* A negative value stays negative. */
/* verify: role=consteval role=isel feature=bitwise-operators */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "../check.h"

int main(void)
{
    CHECK_BINARY(-4, int, -7, >>, 1);
    CHECK_BINARY(-1, int, -1, >>, 31);
    CHECK_BINARY(-1, long, -5, >>, 63);
    return finish();
}
