/* Integer comparisons, as values and as branches. */
/* verify: role=isel feature=comparisons */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

#define AS_VALUES(a, b) \
    ((a < b) | (a <= b) << 1 | (a > b) << 2 | (a >= b) << 3 | (a == b) << 4 | (a != b) << 5)
#define DEFINE_BRANCHES(name, type) \
    static int name(type a, type b) { \
        int bits = 0; \
        if (a < b) bits |= 1; \
        if (!(a > b)) bits |= 2; \
        if (a > b) bits |= 4; \
        if (!(a < b)) bits |= 8; \
        if (a == b) bits |= 16; else bits |= 32; \
        return bits; \
    }
enum { LESS = 35, GREATER = 44, EQUAL = 26 };
DEFINE_BRANCHES(order_int, int)
DEFINE_BRANCHES(order_unsigned, unsigned)
DEFINE_BRANCHES(order_long, long)
DEFINE_BRANCHES(order_unsigned_long, unsigned long)

int main(void)
{
    int minus = hide(-1);
    long big = hide_long(0x100000000);
    unsigned char byte = hide(200);
    CHECK(LESS, AS_VALUES(minus, 0));
    CHECK(GREATER, AS_VALUES(0, minus));
    CHECK(GREATER, AS_VALUES(minus, 0U));
    CHECK(GREATER, AS_VALUES(-1, 0U));
    CHECK(LESS, AS_VALUES(-1L, 0U));
    CHECK(EQUAL, AS_VALUES(minus, 0xffffffff));
    CHECK(LESS, AS_VALUES(minus, 4294967295));
    CHECK(GREATER, AS_VALUES(big, 0));
    CHECK(EQUAL, AS_VALUES(big, 0x100000000));
    CHECK(EQUAL, AS_VALUES((int)big, 0));
    CHECK(GREATER, AS_VALUES(byte, -56));
    CHECK(EQUAL, AS_VALUES((char)byte, -56));
    CHECK(LESS, AS_VALUES(byte, 456));
    CHECK(LESS, order_int(-2147483647 + minus, 1));
    CHECK(EQUAL, order_int(minus, -1));
    CHECK(GREATER, order_unsigned(minus, 1));
    CHECK(LESS, order_long(-big, 0));
    CHECK(GREATER, order_unsigned_long(-big, big));
    CHECK(0, !big);
    CHECK(1, big & 0x100000000 ? 1 : 2);
    CHECK(0, 3 > 2 > 1);
    return finish();
}
