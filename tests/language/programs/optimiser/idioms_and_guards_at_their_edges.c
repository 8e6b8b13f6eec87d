/* Patterns that the optimiser shortens, beside ones that only look like them. */
/* verify: role=pass feature=optimisation feature=bitwise-operators */
#include <limits.h>
#include "../check.h"

#define AT(index, places) ((unsigned long)p[index] << (places))

static void words(unsigned char *p)
{
    const signed char *s = (const signed char *)p;
    unsigned first;
    CHECK(0x84838281, p[0] | p[1] << 8 | p[2] << 16 | (unsigned)p[3] << 24);
    CHECK(0x85848382, AT(4, 24) | AT(3, 16) | AT(2, 8) | AT(1, 0));
    CHECK(0x8887868584838281,
          AT(0, 0) | AT(1, 8) | AT(2, 16) | AT(3, 24) | AT(4, 32) | AT(5, 40) | AT(6, 48) | AT(7, 56));
    CHECK(0x838281, p[0] | p[1] << 8 | p[2] << 16);
    CHECK(0x8182, p[1] | p[0] << 8);
    CHECK(0x8381, p[0] | p[2] << 8);
    CHECK(-127, s[0] | p[1] << 8);
    first = p[6];
    p[hide(6)] = 0;
    CHECK(0x8887, first | p[7] << 8);
}

static int guarded(int x)
{
    int sum = 0;
    if (x >= -3 && x <= 4)
        sum += 1000;
    if (x < INT_MIN + 1 || x > 4)
        sum += 2000;
    if (x > -2)
        sum += x / 2 % 10;
    if (x % 2 == 0)
        sum += x / 4 % 10 * 10;
    return sum;
}

int main(void)
{
    void (*volatile call_words)(unsigned char *) = words;
    unsigned char bytes[] = {0x81, 0x82, 0x83, 0x84, 0x85, 0x86, 0x87, 0x88};
    unsigned long wide = hide_long(0x180000001);
    float real = hide_double(16777215.0);
    call_words(bytes);
    CHECK(0x30, (wide << 5 | (wide & 0xffffffff) >> 27) & 0xffffffff);
    CHECK(0x31, (wide >> 27 | wide << 5 | 1) & 0xffffffff);
    CHECK(0x60, (wide << 6 | wide >> 26) & 0xffffffff);
    CHECK(1000, guarded(hide(-1)));
    CHECK(1000, guarded(hide(-2)));
    CHECK(-10, guarded(hide(-6)));
    CHECK(1012, guarded(hide(4)));
    CHECK(2002, guarded(hide(5)));
    CHECK(1980, guarded(hide(INT_MIN)));
    CHECK_FLOAT(16777216.0, (float)(real + 0.5));
    CHECK_FLOAT(16777215.0, (float)(real + 0.49999999));
    return finish();
}
