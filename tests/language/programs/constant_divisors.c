/* Division, remainder and multiplication by constants agree with the general instructions. */
/* verify: role=isel feature=integer-arithmetic feature=optimisation */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

static unsigned long samples[] = {
    0, 1, 6, 7, 8, 99, 100, -1, -2, -7, -8, -9, -100, 0x7fffffff, 0x80000001, 0xfffffffe, 0x100000000,
    1234567890123456789, -1234567890123456789, 0x7fffffffffffffff, 0x8000000000000001, 0x80000000, 0x8000000000000000
};

#define DIVIDE(type, divisor) \
    CHECK((type)value / (type)hide_long(divisor), (type)value / (type)(divisor)); \
    CHECK((type)value % (type)hide_long(divisor), (type)value % (type)(divisor))
#define MULTIPLY(type, factor) CHECK((type)value * (type)hide_long(factor), (type)value * (type)(factor))

static void check_narrow(unsigned long value)
{
    DIVIDE(int, 1); DIVIDE(int, 2); DIVIDE(int, 3); DIVIDE(int, 7); DIVIDE(int, 10); DIVIDE(int, 4096);
    DIVIDE(int, -4); DIVIDE(int, -7); DIVIDE(int, 0x7fffffff); DIVIDE(int, -0x80000000L);
    DIVIDE(unsigned, 3); DIVIDE(unsigned, 7); DIVIDE(unsigned, 14); DIVIDE(unsigned, 16);
    DIVIDE(unsigned, 0x80000000); DIVIDE(unsigned, 0x80000001); DIVIDE(unsigned, -1);
    DIVIDE(signed char, 3); DIVIDE(unsigned short, 10);
    MULTIPLY(unsigned, 3); MULTIPLY(unsigned, 8); MULTIPLY(unsigned, -1); MULTIPLY(unsigned, 0x80000000);
}

static void check_wide(unsigned long value)
{
    DIVIDE(long, 2); DIVIDE(long, 3); DIVIDE(long, 15); DIVIDE(long, -7); DIVIDE(long, -8);
    DIVIDE(long, 1000000007); DIVIDE(long, 1L << 32); DIVIDE(long, 1UL << 63);
    DIVIDE(unsigned long, 7); DIVIDE(unsigned long, 10); DIVIDE(unsigned long, 1L << 40);
    DIVIDE(unsigned long, 1UL << 63); DIVIDE(unsigned long, -3);
    MULTIPLY(unsigned long, 0); MULTIPLY(unsigned long, 9); MULTIPLY(unsigned long, 24); MULTIPLY(unsigned long, 0x100000001);
}

int main(void)
{
    unsigned i;
    for (i = 0; i < sizeof samples / sizeof *samples; i++) {
        check_narrow(hide_long(samples[i]));
        check_wide(hide_long(samples[i]));
    }
    return finish();
}
