/* Calls: recursion, stack arguments, and small functions that are worth inlining. */
/* verify: role=irgen role=isel feature=calls feature=prototypes */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

static int is_odd(int);
static int is_even(int n) { return n == 0 || is_odd(n - 1); }
static int is_odd(int n) { return n != 0 && is_even(n - 1); }
static int ackermann(int m, int n) { return !m ? n + 1 : ackermann(m - 1, n ? ackermann(m, n - 1) : 1); }
static int clamp(int value) { if (value < 0) return 0; if (value > 9) return 9; return value; }
static int consume(int value) { value *= 2; return value; }
static int ticket(void) { static int next; return ++next; }
static int scratch(int index) { int cells[2] = {1, 2}; return cells[index] += 10; }
static int chain(int *outer, int depth) { int own = depth; return depth ? chain(&own, depth - 1) : *outer; }
static int no_value(int *to) { *to = 3; }
static int large_frame(int index) { char bytes[100000]; bytes[index] = 4; bytes[0] = 1; return bytes[hide(index)]; }
static long nine(char a, short b, int c, long d, int e, int f, char g, short h, long i)
{
    long *last = &i;
    return (((((((a * 10L + b) * 10 + c) * 10 + d) * 10 + e) * 10 + f) * 10 + g) * 10 + h) * 10 + *last;
}

int main(void)
{
    int value = hide(4);
    CHECK(1, is_even(hide(100)));
    CHECK(9, ackermann(hide(2), 3));
    CHECK(13, clamp(-value) + clamp(value) + clamp(value * 5));
    CHECK(20, consume(consume(value)) + value);
    CHECK(3, ticket() + ticket());
    CHECK(24, scratch(1) + scratch(hide(1)));
    CHECK(1, chain(&value, hide(3)));
    CHECK(4, large_frame(hide(99999)));
    CHECK(123456789, nine(hide(257), 2, 3.5, 4, 5, 6, 7, nine(0, 0, 0, 0, 0, 0, 0, 0, 8), 9));
    no_value(&value);
    CHECK(3, value);
    return finish();
}
