/* Whatever is converted to _Bool becomes 0 or 1: it is compared with zero, never cut short. */
/* verify: role=typecheck role=consteval role=irgen feature=bool */
#include <stdarg.h>
#include "../check.h"

struct flags { _Bool low : 1, high : 1; int between : 3; _Bool whole; };

static int object;
static _Bool addresses[] = {&object, hide, (char *)0, 2.0f, (_Bool)&object};
static struct flags set = {2, 0.25, 1, 256};
static char sized[(_Bool)0.5 + (_Bool)512];

static int takes(_Bool b) { return b; }
static _Bool gives(long n) { return n; }
static _Bool points(void *p) { return p; }
static struct flags passes(struct flags f) { f.high = !f.high; return f; }

static int old_style(b) _Bool b; { return b; }

static int variadic(int count, ...)
{
    va_list list;
    va_start(list, count);
    count = va_arg(list, int);
    va_end(list);
    return count;
}

int main(void)
{
    volatile double zero = 0;
    struct flags f = {0};
    _Bool b = 0, many[10] = {2, 0, 256, 0.1, -1, 0, 4, 8, 16, &b};
    int i, sum = 0;

    CHECK_CAST(1, _Bool, int, 256);
    CHECK_CAST(1, _Bool, long, 1L << 32);
    CHECK_CAST(1, _Bool, unsigned char, 2);
    CHECK_CAST(0, _Bool, unsigned char, 256);
    CHECK_CAST(1, _Bool, float, 1e-30);
    CHECK_CAST(0, _Bool, double, -0.0);
    CHECK_CAST(1, _Bool, long double, -0.5);
    CHECK_CAST(1, _Bool, double, 0.0 / 0.0);
    CHECK_CAST(1, signed char, _Bool, -1);
    CHECK_FLOAT_CAST(1, double, _Bool, 7);
    CHECK(1, (_Bool)(zero / zero));
    CHECK(4, addresses[0] + addresses[1] + addresses[2] + addresses[3] + addresses[4]);
    CHECK(3, set.low + set.high + set.whole);
    CHECK(2, sizeof sized);
    CHECK(1, sizeof b);
    CHECK(sizeof(int), sizeof +b);
    for (i = 0; i < 10; i++)
        sum += many[i];
    CHECK(8, sum);

    b = hide(256);
    CHECK(1, b);
    CHECK(1, b = hide_double(0.5));
    CHECK(1, b++);
    CHECK(1, b);
    CHECK(0, --b);
    CHECK(0, b--);
    CHECK(1, b);
    b += 255;
    CHECK(1, b);
    CHECK(1, b <<= 8);
    CHECK(1, b *= 0.25);
    CHECK(0, b &= 2);
    CHECK(1, b |= 2);
    CHECK(-2, ~b);
    CHECK(1, -b < 0);

    CHECK(1, f.low = hide(2));
    f.high += 2;
    f.high++;
    CHECK(1, f.high);
    CHECK(0, f.between);
    f.low--;
    CHECK(0, f.low);
    CHECK(1, --f.low);
    CHECK(0, passes(f).high);

    CHECK(1, takes(hide(512)));
    CHECK(1, takes(&b));
    CHECK(1, gives(hide_long(1L << 40)));
    CHECK(0, points(0));
    CHECK(1, points(&b));
    CHECK(1, old_style(b));
    CHECK(1, variadic(0, b));
    switch (b) {
    case 257: CHECK(0, 1);
    case 1: break;
    default: CHECK(0, 1);
    }
    return finish();
}
