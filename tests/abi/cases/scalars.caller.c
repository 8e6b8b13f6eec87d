#include "check.h"
#include "scalars.h"

int main(void)
{
    static long narrowed[] = {-128, 128, -32640, 32896, -0x7fff7f80, 0x80008080};
    long bits = hide_long(0x1234567880008080);
    int i;
    CHECK(narrowed[0], to_char(bits));
    CHECK(narrowed[1], to_unsigned_char(bits));
    CHECK(narrowed[2], to_short(bits));
    CHECK(narrowed[3], to_unsigned_short(bits));
    CHECK(narrowed[4], to_int(bits));
    CHECK(narrowed[5], to_unsigned(bits));
    CHECK(0, to_char(hide(256)) ? 1 : 0);
    CHECK_FLOAT(0.1F, to_float(0.1L));
    for (i = 0; i < 10; i++) to_long_double(1); /* Unpopped results would overflow the x87 stack. */
    CHECK_FLOAT(1 / 3.0L, to_long_double(1));
    CHECK_STRING("bc", advance(advance("abc", 2), -1));
    narrow(bits, bits, bits, bits, bits, bits, bits, bits, bits, bits, bits, bits);
    for (i = 0; i < 12; i++) CHECK(narrowed[i % 6], received[i]);
    interleaved(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20);
    for (i = 0; i < 20; i++) CHECK_FLOAT(i + 1, received[i]);
    extended(0, -1, -2, -3, -4, -5, -6, -7, -8, -9, -10);
    for (i = 0; i < 11; i++) CHECK_FLOAT(-i, received[i]);
    CHECK_FLOAT(-78, old_style((char)-1, 2.5F, (short)-3));
    CHECK_FLOAT(199.5, prototyped_only_in_callee((unsigned char)200, 0.5F));
    return finish();
}
