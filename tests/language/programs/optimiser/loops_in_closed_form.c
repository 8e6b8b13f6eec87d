/* A loop that writes nothing ends with the values that it would have with a store in each turn. */
/* verify: role=pass feature=optimisation */
#include <limits.h>
#include "../check.h"

static volatile int tick;

#define BOTH(name, type, loop, step) \
    static long name##_closed(type from, type to) \
    { type i; int j = 0; long sum = 5; unsigned low = 7; loop { step; } return (sum ^ i) + low + j; } \
    static long name##_run(type from, type to) \
    { type i; int j = 0; long sum = 5; unsigned low = 7; loop { step; tick = 0; } return (sum ^ i) + low + j; }
#define SAME(name, from, to) CHECK(name##_run(from, to), name##_closed(hide_long(from), hide_long(to)))

BOTH(empty, int, for (i = from; i < to; i++), (void)0)
BOTH(up, int, for (i = from; i <= to; i += 3), sum += i; low -= 4000000000u)
BOTH(down, int, for (i = from; i > to; i -= 7), sum -= 2L * i + from; low += i)
BOTH(post, int, for (i = from; i-- >= to;), sum = i)
BOTH(once, int, i = from; do, sum += to; } while (++i < to); {(void)0)
BOTH(round, unsigned, for (i = from; i != to; i++), sum += 3; low += 5)
BOTH(wraps, unsigned, for (i = from; i != to; i++), sum += i)
BOTH(below, unsigned, for (i = from; i > to; i--), sum++)
BOTH(jumps, unsigned, for (i = from; i >= to; i += 5), sum++)
BOTH(wide, long, for (i = from; i < to; i += 1L << 60), sum += 9)
BOTH(square, int, for (i = 0; i < from; i++), for (j = 0; j < to; j++) sum += 2)
BOTH(triangle, int, for (i = 0; i < from; i++), for (j = i; j < to; j++) sum += j)
BOTH(choice, int, for (i = 0; i < from; i++), if (to & 1) sum += i; else sum -= 3)

int main(void)
{
    static const int ends[] = {-20, -1, 0, 1, 2, 3, 8, 21};
    int a, b;
    for (a = 0; a < 8; a++)
        for (b = 0; b < 8; b++) {
            SAME(empty, ends[a], ends[b]);
            SAME(up, ends[a], ends[b]);
            SAME(down, ends[a], ends[b]);
            SAME(post, ends[a], ends[b]);
            SAME(once, ends[a], ends[b]);
            SAME(square, ends[a], ends[b]);
            SAME(triangle, ends[a], ends[b]);
            SAME(choice, ends[a], ends[b]);
        }
    SAME(empty, INT_MAX - 3, INT_MAX);
    SAME(up, INT_MAX - 200000, INT_MAX - 3);
    SAME(down, INT_MIN + 100, INT_MIN + 7);
    SAME(round, UINT_MAX - 3, 4);
    SAME(wraps, UINT_MAX - 3, 4);
    SAME(wraps, INT_MAX - 3, INT_MAX + 4u);
    SAME(below, INT_MAX + 4u, INT_MAX - 3);
    SAME(below, 0, UINT_MAX);
    SAME(jumps, UINT_MAX - 22, 100);
    SAME(wide, LONG_MIN, 6L << 60);
    return finish();
}
