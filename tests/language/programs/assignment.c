/* Compound assignment and increment: the type they compute in, and single evaluation. */
/* verify: role=typecheck role=irgen feature=assignment feature=increment */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

static int calls, cells[4];
static int *next_cell(void) { return &cells[calls++]; }

int main(void)
{
    signed char small = hide(127);
    unsigned char byte = hide(255);
    unsigned short half = hide(0);
    int a = hide(-7), b, *pointer = cells;
    unsigned word = hide(10);
    CHECK(-128, ++small);
    CHECK(-128, small--);
    CHECK(255, byte++);
    CHECK(0, byte);
    CHECK(65535, --half);
    CHECK(0, half /= 65536);
    CHECK(-127, small /= -1);
    CHECK(-64, small >>= 1);
    CHECK(246, byte -= 10);
    CHECK(133, byte /= 1.84);
    CHECK(80, byte <<= 4);
    CHECK(2147483644, a /= 2U);
    CHECK(4294967291, word /= -2L);
    CHECK(7, (a = 5, a *= 1.5));
    CHECK(6, a += -0.5);
    CHECK(2, a %= 4);
    CHECK(11, a |= 9);
    CHECK(14, a ^= 5);
    CHECK(6, a &= 7);
    CHECK(44, a = b = byte = 300);
    CHECK(5, *next_cell() += 5);
    CHECK(0, (*next_cell())++);
    CHECK(2, calls);
    CHECK(8, *pointer++ += 3);
    CHECK(1, *pointer);
    CHECK(3, (pointer += 2) - cells);
    CHECK(88, a+++b);
    return finish();
}
