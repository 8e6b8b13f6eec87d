/* A value that does not fit a signed type keeps its low bits. */
/* verify: role=consteval role=irgen feature=integer-conversions */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "../check.h"

int main(void)
{
    CHECK_CAST(-56, signed char, int, 200);
    CHECK_CAST(-32768, short, long, 0x18000);
    CHECK_CAST(-1, int, unsigned, 0xffffffff);
    CHECK_CAST(5, int, long, 0x100000005);
    return finish();
}
