/* Members keep their values when joined into words, and so do minima taken in another order. */
/* verify: role=pass feature=optimisation feature=calls */
#include "../check.h"

#define APART __attribute__((noinline))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) >= (b) ? (a) : (b))

struct mixed { signed char a; short b; int c; float d; };
struct tagged { char tag; double value; };
struct bits { int low : 3, high : 17; char last; };

APART static struct mixed make(int n)
{
    struct mixed m;
    m.a = -n, m.b = -2 * n, m.c = -3 * n, m.d = -0.5f * n;
    if (n > 5)
        m.b = 7;
    return m;
}
APART static struct tagged tag(int n) { struct tagged t; t.tag = n; t.value = n / 4.0; return t; }
APART static struct bits pack(int n) { struct bits b; b.low = -n; b.high = -1000 * n; b.last = n; return b; }
APART static long weigh(struct mixed x, struct mixed y) { return x.a + 10 * x.b + 100 * y.c + (long)(2000 * y.d); }

APART static int fill(int *row, const int *a, const int *b, int n)
{
    int i, best = 0;
    unsigned least = -1;
    for (i = 1; i < n; i++)
        row[i] = MIN(MIN(a[i], row[i - 1] + 1), b[i]);
    for (i = 0; i < n; i++) {
        int x = a[i], y = b[i], inner = MAX(best - 1, x);
        best = MIN(inner, y);
    }
    for (i = 0; i < n; i++) {
        unsigned x = a[i], y = b[i], inner = MIN(x, least);
        least = MIN(y, inner);
    }
    return 100 * best + least;
}

int main(void)
{
    static int row[5], a[] = {9, 9, -4, 9, 1}, b[] = {3, 8, 8, -9, 7};
    struct mixed x = make(hide(3)), y;
    CHECK(-3, x.a);
    CHECK(-6, x.b);
    CHECK(-9, x.c);
    CHECK_FLOAT(-1.5, x.d);
    CHECK(7, make(hide(6)).b);
    y = x, y.c = hide(2), x.a = hide(-1);
    CHECK(-2861, weigh(x, y));
    CHECK(6, tag(hide(6)).tag);
    CHECK_FLOAT(1.5, tag(hide(6)).value);
    CHECK(-3, pack(hide(3)).low);
    CHECK(-3000, pack(hide(3)).high);
    CHECK(101, fill(row, a, b, hide(5)));
    CHECK(1, row[1]);
    CHECK(-4, row[2]);
    CHECK(-8, row[4]);
    return finish();
}
