/* Values that cross loop edges together: swaps, rotations and lost copies. */
/* verify: role=regalloc feature=loops feature=optimisation */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

static int swap(int a, int b, int n) { while (n--) { int old = a; a = b; b = old; } return a * 10 + b; }
static double rotate(double a, double b, double c, int n) { while (n--) { double old = a; a = b; b = c; c = old; } return a * 100 + b * 10 + c; }
static int lost_copy(int n) { int now = 0, before; do before = now++; while (now < n); return before * 10 + now; }
static long fibonacci(int n) { long a = 0, b = 1; while (n--) { long sum = a + b; a = b; b = sum; } return a; }
static int permute(int a, int b, int c, int d, int n) { return n ? permute(d, a, b, c, n - 1) : a * 1000 + b * 100 + c * 10 + d; }
static int set_on_one_path(int flag) { int value; if (flag) value = 6; hide(0); return flag ? value : 0; }
static int stays_constant(int n) { int value = 1; while (n--) if (value != 1) value = 2; return value; }
static int changes_late(int n) { int a = 1, b = 1, c = 1; while (n--) { a = b; b = c; c = 2; } return a; }

int main(void)
{
    CHECK(21, swap(1, 2, hide(5)));
    CHECK(12, swap(1, 2, hide(0)));
    CHECK_FLOAT(312, rotate(1, 2, 3, hide(5)));
    CHECK(45, lost_copy(hide(5)));
    CHECK(12586269025, fibonacci(hide(50)));
    CHECK(2341, permute(1, 2, 3, 4, hide(3)));
    CHECK(6, set_on_one_path(hide(1)) + set_on_one_path(hide(0)));
    CHECK(1, stays_constant(hide(4)));
    CHECK(1, changes_late(hide(2)));
    CHECK(2, changes_late(hide(3)));
    return finish();
}
