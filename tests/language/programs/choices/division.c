/* The quotient and remainder of negative operands. */
/* verify: role=consteval role=isel feature=integer-arithmetic */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "../check.h"

int main(void)
{
    CHECK_BINARY(-3, int, -7, /, 2);
    CHECK_BINARY(-3, int, 7, /, -2);
    CHECK_BINARY(3, int, -7, /, -2);
    CHECK_BINARY(-1, int, -7, %, 2);
    CHECK_BINARY(1, int, 7, %, -2);
    return finish();
}
