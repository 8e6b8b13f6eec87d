/* The three formats, their precision in arithmetic, and rounding. */
/* verify: role=consteval role=isel feature=floating-arithmetic feature=long-double */
/* verify: flags="-std=c89 -pedantic-errors" */
#include <float.h>
#include "../check.h"

int main(void)
{
    volatile float big = 16777216.0F;
    volatile double bigger = 9007199254740992.0;
    volatile long double biggest = 9223372036854775808.0L;
    CHECK(24, FLT_MANT_DIG);
    CHECK(53, DBL_MANT_DIG);
    CHECK(64, LDBL_MANT_DIG);
    CHECK_FLOAT(0, big + 1 - big);
    CHECK_FLOAT(0, bigger + 1 - bigger);
    CHECK_FLOAT(1, biggest + 1 - biggest);
    CHECK_FLOAT(0, biggest * 2 + 1 - biggest * 2);
    /* Rounded first to double, this would be a tie, and go down. */
    CHECK_FLOAT(16777218, 16777217.0000000001F);
    CHECK_FLOAT_CAST(16777220, float, int, 16777219);
    CHECK_FLOAT_CAST(16777218, float, double, 16777217.5);
    return finish();
}
