/* The 80-bit type: precision, range, operand order, and a balanced x87 stack. */
/* verify: role=isel feature=long-double */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

static long double table[] = {1.5L, -2, 1e4000L, 1.0L / 3};
static long double half(long double value) { return value / 2; }
static long double power(long double base, int n) { return n ? base * power(base, n - 1) : 1; }

int main(void)
{
    long double one = hide(1), a = one, b = 2, swap;
    int i;
    CHECK(16, sizeof one);
    CHECK_FLOAT_BINARY(9223372036854775809.0L, long double, 9223372036854775808.0L, +, 1);
    CHECK_FLOAT_BINARY(-3, long double, 2, -, 5);
    CHECK_FLOAT_BINARY(0.4L, long double, 2, /, 5);
    CHECK_FLOAT_BINARY(18446744065119617025.0L, long double, 4294967295, *, 4294967295);
    CHECK_BINARY(1, long double, 0.1L, <, 0.1);
    CHECK_BINARY(0, long double, 1e-4940L, ==, 0);
    CHECK(1, table[2] > 1e3999L && table[2] < 1e4001L);
    CHECK_FLOAT(table[3], one / 3);
    CHECK_FLOAT(12157665459056928801.0L, power(3 * one, 40));
    CHECK_FLOAT(1.5, table[0]++);
    CHECK_FLOAT(-4.5, table[1] -= table[0]);
    CHECK_FLOAT(-1, hide(0) ? one : -one);
    CHECK_FLOAT(1, half(one) + (half(one) * half(2 * one)));
    CHECK_FLOAT(10, a + (a + (a + (a + (a + (a + (a + (a + (a + half(b))))))))));
    for (i = 0; i < hide(21); i++) {
        half(one); /* A discarded result must still be popped. */
        (void)(a * b);
        swap = a, a = b, b = swap;
    }
    CHECK_FLOAT(21, a * 10 + b);
    CHECK(0, !one);
    return finish();
}
