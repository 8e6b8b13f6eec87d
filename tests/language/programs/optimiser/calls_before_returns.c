/* A call just before a return may be a jump only if its result and the frame need no more work. */
/* verify: role=isel feature=optimisation feature=calls */
#include "../check.h"

/* Each is called through a volatile pointer, so that none is inlined. */
#define DEFINE(result, name, parameters) \
    result name##_body parameters; \
    result (*volatile name) parameters = name##_body; \
    result name##_body parameters

struct extended { long double value; };
struct large { long words[4]; };
static int *kept;

DEFINE(int, read_kept, (void))
{
    volatile int overwritten[40];
    int i;
    for (i = 0; i < 40; i++)
        overwritten[i] = 0;
    return *kept + overwritten[0];
}

DEFINE(int, escapes_in_an_earlier_turn, (int x, int turns))
{
    for (;;) {
        if (turns-- == 0)
            return read_kept();
        kept = &x;
    }
}

DEFINE(long double, extended, (int x)) { return x * 1.5L; }
DEFINE(struct extended, wrapped, (int x)) { struct extended e; e.value = x; return e; }
DEFINE(struct large, large, (int x)) { struct large l = {{0}}; l.words[3] = x; return l; }
DEFINE(void, drops_extended, (int x)) { extended(x); }
DEFINE(void, drops_wrapped, (int x)) { wrapped(x); }
DEFINE(void, drops_large, (int x)) { large(x); }

DEFINE(signed char, narrow, (int x)) { return (signed char) x; }
DEFINE(int, as_int, (int x)) { return narrow(x); }
DEFINE(unsigned char, as_unsigned, (int x)) { return narrow(x); }
DEFINE(long, as_long, (int x)) { return as_int(x); }

DEFINE(int, seventh, (int a, int b, int c, int d, int e, int f, int g))
{
    return a + b + c + d + e + f ? 0 : g;
}

DEFINE(int, passes_on_the_stack, (int x)) { return x ? seventh(0, 0, 0, 0, 0, 0, x) : -1; }

int main(void)
{
    int i;

    /* A result left on the x87's stack would fill it. */
    for (i = 0; i < 9; i++) {
        drops_extended(i);
        drops_wrapped(i);
        drops_large(i);
    }
    CHECK(1, extended(2) == 3);
    CHECK(7, escapes_in_an_earlier_turn(7, 2));
    CHECK(-56, as_int(200));
    CHECK(200, as_unsigned(200));
    CHECK(1, as_long(200) == -56L);
    CHECK(5, passes_on_the_stack(5));
    CHECK(-1, passes_on_the_stack(0));
    return finish();
}
