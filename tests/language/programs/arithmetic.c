/* Integer operators at each width and signedness. */
/* verify: role=irgen role=isel feature=integer-arithmetic feature=bitwise-operators */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

int main(void)
{
    int a = hide(7), b = hide(-3);
    CHECK_BINARY(4, int, 7, +, -3);
    CHECK_BINARY(-2147483647 - 1, int, -1, -, 2147483647);
    CHECK_BINARY(-63, int, 7, *, -9);
    CHECK_BINARY(-2, int, -7, /, 3);
    CHECK_BINARY(-1, int, -7, %, 3);
    CHECK_BINARY(1, int, 7, %, -3);
    CHECK_BINARY(1, unsigned, -1, +, 2);
    CHECK_BINARY(4294967295, unsigned, 1, -, 2);
    CHECK_BINARY(0, unsigned, 65536, *, 65536);
    CHECK_BINARY(1431655763, unsigned, -7, /, 3);
    CHECK_BINARY(4294967296, long, 2147483648, +, 2147483648);
    CHECK_BINARY(-15000000000, long, 5000000000, *, -3);
    CHECK_BINARY(-2, long, -10000000001, /, 5000000000);
    CHECK_BINARY(5, unsigned long, -1, %, 10);
    CHECK_BINARY(1, unsigned long, -1, /, 0x8000000000000000);
    CHECK_BINARY(510, unsigned char, 255, +, 255);
    CHECK_BINARY(128, signed char, -128, /, -1);
    CHECK_BINARY(-65535, unsigned short, 0, -, 65535);
    CHECK_BINARY(0x80000000, long, -1, &, 0x80000000);
    CHECK_BINARY(0x1ffffffff, long, 0x100000000, |, 0xffffffff);
    CHECK_BINARY(-0x100000000, long, -1, ^, 0xffffffff);
    CHECK_BINARY(-4, int, -7, >>, 1);
    CHECK_BINARY(1, unsigned, -1, >>, 31);
    CHECK_BINARY(0x80000000, unsigned, 3, <<, 31);
    CHECK_BINARY(0x10000000000, long, 1, <<, 40);
    CHECK_BINARY(-1, long, -5, >>, 63);
    CHECK_BINARY(1, unsigned long, -5, >>, 63);
    CHECK_BINARY(4080, unsigned char, 255, <<, 4);
    CHECK(4294967289, -(unsigned)a);
    CHECK(-8, ~(unsigned char)a);
    CHECK(-2, b >> 1UL);
    CHECK(10, a - b);
    CHECK(13, a + b * b - -b * (a / b + 3));
    CHECK(7, 1 | a & 6 ^ 1 << 2 >> 2);
    CHECK(7, a / b * b + a % b);
    return finish();
}
