/* setjmp and longjmp: volatile and unchanged locals survive the second return. */
/* verify: role=regalloc feature=setjmp */
/* verify: flags="-std=c89 -pedantic-errors" */
#include <setjmp.h>
#include "check.h"

static jmp_buf outer, inner;
static int descend(int depth, int code) { if (!depth) longjmp(inner, code); return descend(depth - 1, code) + hide(1); }

static int survivors(int a, int b, double c)
{
    int d = hide(4), e = hide(5), f = hide(6), g = hide(7), h = hide(8), i = hide(9);
    if (setjmp(inner)) return a + b + c + d + e + f + g + h + i;
    {
        /* The values above look dead here, yet their homes must not be reused. */
        int p = hide(10), q = hide(20), r = hide(30), s = hide(40), t = hide(50), u = hide(60), v = hide(70);
        double w = hide_double(80);
        CHECK(360, hide(0) + p + q + r + s + t + u + v + w);
        return descend(3, 1);
    }
}

static void rethrow(void) { if (setjmp(inner) == 0) descend(2, 5); longjmp(outer, 2); }

int main(void)
{
    volatile int trace = 0;
    switch (setjmp(inner)) {
    case 0: trace = 1; descend(5, 7);
    case 7: trace = trace * 10 + 2; descend(0, 0);
    case 1: trace = trace * 10 + 3;
    }
    CHECK(123, trace);
    CHECK(45, survivors(hide(1), hide(2), hide_double(3)));
    if (!setjmp(outer)) { trace = 4; rethrow(); trace = 5; }
    CHECK(4, trace);
    return finish();
}
