/* Conversions to, from and among the floating types, at the edges of their ranges. */
/* verify: role=consteval role=isel feature=floating-conversions */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

int main(void)
{
    CHECK_CAST(-3, int, double, -3.99);
    CHECK_CAST(3, short, float, 3.99);
    CHECK_CAST(-100, char, long double, -100.9);
    CHECK_CAST(200, unsigned char, double, 200.5);
    CHECK_CAST(65535, unsigned short, long double, 65535.9);
    CHECK_CAST(0, unsigned, double, -0.9);
    CHECK_CAST(4000000000, unsigned, float, 4e9);
    CHECK_CAST(4294967295, unsigned, double, 4294967295.5);
    CHECK_CAST(4294967295, unsigned, long double, 4294967295.5);
    CHECK_CAST(-1000000000000000000, long, double, -1e18);
    CHECK_CAST(9223372036854775807, long, long double, 9223372036854775807.5L);
    CHECK_CAST(5, unsigned long, double, 5.9);
    CHECK_CAST(5, unsigned long, long double, 5.9);
    CHECK_CAST(0x8000000000000000, unsigned long, float, 9223372036854775808.0);
    CHECK_CAST(18000000000000000000UL, unsigned long, double, 1.8e19);
    CHECK_CAST(0xffffffffffffffff, unsigned long, long double, 18446744073709551615.0L);
    CHECK_FLOAT_CAST(-5, float, signed char, -5);
    CHECK_FLOAT_CAST(250, double, unsigned char, 250);
    CHECK_FLOAT_CAST(65535, long double, unsigned short, -1);
    CHECK_FLOAT_CAST(-7, long double, short, -7);
    CHECK_FLOAT_CAST(16777216, float, int, 16777217);
    CHECK_FLOAT_CAST(4294967296.0, float, unsigned, -1);
    CHECK_FLOAT_CAST(4294967295.0, double, unsigned, -1);
    CHECK_FLOAT_CAST(4294967295.0, long double, unsigned, -1);
    CHECK_FLOAT_CAST(-9007199254740992.0, double, long, -9007199254740993);
    CHECK_FLOAT_CAST(-9007199254740993.0L, long double, long, -9007199254740993);
    CHECK_FLOAT_CAST(3, double, unsigned long, 3);
    CHECK_FLOAT_CAST(18446744073709551616.0, double, unsigned long, -1);
    CHECK_FLOAT_CAST(18446744073709551615.0L, long double, unsigned long, -1);
    /* These go wrong if the lowest bit is lost, or the value is rounded twice. */
    CHECK_FLOAT_CAST(9223372036854777856.0, double, unsigned long, 0x8000000000000401);
    CHECK_FLOAT_CAST(9223373136366403584.0, float, unsigned long, 0x8000008000000001);
    CHECK_FLOAT_CAST(4611686568183201792.0, float, long, 0x4000004000000001);
    CHECK_FLOAT_CAST(0.100000001490116119384765625, double, float, 0.1);
    CHECK_FLOAT_CAST(0.1, double, long double, 0.1L);
    CHECK_FLOAT_CAST(0.1F, float, long double, 0.1L);
    CHECK_FLOAT_CAST(0.1F, long double, float, 0.1);
    return finish();
}
