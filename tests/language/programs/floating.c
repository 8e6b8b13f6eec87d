/* Arithmetic on float and double, each in its own precision. */
/* verify: role=isel feature=floating-arithmetic */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

int main(void)
{
    float single = hide_double(1.5);
    double value = hide_double(2.25), zero = hide_double(0);
    CHECK_FLOAT_BINARY(3.75, float, 1.5, +, 2.25);
    CHECK_FLOAT_BINARY(-0.75, float, 1.5, -, 2.25);
    CHECK_FLOAT_BINARY(16777216, float, 16777216, +, 1);
    CHECK_FLOAT_BINARY(0.333333343F, float, 1, /, 3);
    CHECK_FLOAT_BINARY(-3.375, float, -1.5, *, 2.25);
    CHECK_FLOAT_BINARY(0.30000000000000004, double, 0.1, +, 0.2);
    CHECK_FLOAT_BINARY(0.19999999999999998, double, 0.3, -, 0.1);
    CHECK_FLOAT_BINARY(0.3, double, 3, /, 10);
    CHECK_FLOAT_BINARY(4.9406564584124654e-324, double, 1e-323, *, 0.5);
    CHECK_FLOAT(2.25, single * single);
    CHECK_FLOAT(-1.5, -single);
    CHECK_FLOAT(1.5, single++);
    CHECK_FLOAT(1.25, --value);
    CHECK_FLOAT(3.125, single *= value);
    CHECK_FLOAT(0, (value + 1e20) - 1e20);
    CHECK_FLOAT(3.5, 7 / 2.0F);
    CHECK_FLOAT(1, hide(1) ? 1 : 2.5);
    CHECK(4, sizeof(single + 1L));
    CHECK(8, sizeof(single + 1.0));
    CHECK(1, !zero);
    CHECK(1, !-zero);
    CHECK(1, hide_double(0.25) && 0.5F);
    CHECK(2, -zero ? 1 : 2);
    return finish();
}
