/* The values and types of integer, floating and character constants. */
/* verify: role=lex role=normalize feature=integer-constants feature=floating-constants */
/* verify: feature=character-constants */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

int main(void)
{
    CHECK(511, 0777);
    CHECK(43981, 0XaBcD);
    CHECK(4, sizeof 2147483647);
    CHECK(8, sizeof 2147483648);
    CHECK(4, sizeof 0x80000000);
    CHECK(4, sizeof 037777777777);
    CHECK(8, sizeof 4294967296u);
    CHECK(24, sizeof 1l + sizeof 1uL + sizeof 1Lu);
    CHECK(1, -2147483648 < 0);
    CHECK(0, -0x80000000 < 0);
    CHECK(1, 0x8000000000000000 > 0);
    CHECK(4, sizeof 'a');
    CHECK(-1, '\377');
    CHECK(-128, '\x80');
    CHECK(65, '\x0000041');
    CHECK(0x6162, 'ab');
    CHECK(39, '\'');
    CHECK(34, '"');
    CHECK(63, '\?');
    CHECK_FLOAT(0.5, .5);
    CHECK_FLOAT(500, 5.E+2);
    CHECK_FLOAT(9.5, 09.5);
    CHECK_FLOAT(0.125, 125e-3f);
    CHECK_FLOAT(9007199254740994.0, 9007199254740993.0000001);
    CHECK_FLOAT(16777218, 16777217.0000000001F);
    CHECK(28, sizeof 1.f + sizeof 1. + sizeof 1.l);
    return finish();
}
