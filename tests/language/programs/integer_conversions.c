/* Promotions, the usual arithmetic conversions, and casts between integer types. */
/* verify: role=typecheck role=irgen feature=integer-conversions feature=casts */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

static signed char narrow(long value) { return value; }
static unsigned long widen(short value) { return value; }

int main(void)
{
    char small;
    unsigned short half;
    long wide = hide_long(0x1234567880008080);
    CHECK_CAST(-128, char, int, 384);
    CHECK_CAST(255, unsigned char, signed char, -1);
    CHECK_CAST(-1, signed char, unsigned char, 255);
    CHECK_CAST(65535, unsigned short, char, -1);
    CHECK_CAST(-32768, short, unsigned long, 0x18000);
    CHECK_CAST(65535, int, unsigned short, -1);
    CHECK_CAST(4294967295, unsigned, char, -1);
    CHECK_CAST(4294967294, unsigned, short, -2);
    CHECK_CAST(4294967295, long, unsigned, -1);
    CHECK_CAST(-1, unsigned long, int, -1);
    CHECK_CAST(-1, int, long, 0x1ffffffff);
    CHECK_CAST(128, long, unsigned char, -128);
    CHECK(0x80008080, (unsigned)wide);
    CHECK(-0x7fff7f80, (int)wide);
    CHECK(0xff80, (unsigned short)(char)wide);
    CHECK(0xffff8080, (unsigned long)(unsigned)(short)wide);
    CHECK(-128, narrow(wide));
    CHECK(-32640, widen(wide));
    CHECK(-128, small = wide);
    CHECK(65408, half = small);
    CHECK(4294967295, hide(-2) + 1U);
    CHECK(-1, (long)hide(-2) + 1U);
    CHECK(2147483647, hide(-2) / 2U);
    CHECK(1, -half < 0);
    CHECK(4294967295, hide(1) ? -1 : 0U);
    CHECK(4, sizeof(small + small));
    CHECK(4, sizeof +small);
    CHECK(4, sizeof(small << 1L));
    return finish();
}
