/* What one turn hands to the next is still right under aliasing, rotation and deep inlining. */
/* verify: role=pass feature=optimisation feature=calls */
#include "../check.h"

#define APART __attribute__((noinline))

struct node { int value; struct node *next; };

APART static void add_up(int *sum, const int *terms, int n) { while (n--) *sum += *terms++; }
APART static void add_two(int *a, int *b, int n) { while (n--) *a += 1, *b += *a; }
APART static int narrow(unsigned char *p, int n) { int s = 0; while (n--) s += *p, *p = s * 99; return s; }
APART static int walk(struct node *p) { int s = 0; for (; p && p->value; p = p->next) s += p->value; return s; }
APART static int escape(double x) { int i; for (i = 0; x * x < 1e4; i++) x = x * x + 1; return i; }
APART static int ring(int i, int n, int steps) { while (steps--) if (++i == n) i = 0; return i; }
APART static double least(double a, double b) { return a < b ? a : b; }
APART static double most(double a, double b) { return a < b ? b : a; }

int swaps(int n, int a, int b) { return n == 0 ? 10 * a + b : swaps(n - 1, b, a); }
unsigned factorial(unsigned n) { return n < 2 ? 1 : n * factorial(n - 1); }
int mixed(int n) { return n == 0 ? 3 : n & 1 ? 2 * mixed(n - 1) : n + mixed(n - 1); }
int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
int ackermann(int m, int n) { return !m ? n + 1 : ackermann(m - 1, n ? ackermann(m, n - 1) : 1); }

static int twice(int n) { return 2 * n; }
static int repeat(int (*step)(int), int n, int times) { while (times--) n = step(n); return n; }

int main(void)
{
    static int cells[] = {1, 2, 3, 4};
    static struct node c = {0, 0}, b = {5, &c}, a = {2, &b};
    unsigned char byte = 3;
    double nan = hide_double(0) / hide_double(0);
    add_up(0, 0, hide(0));
    add_up(cells + hide(2), cells, hide(4));
    CHECK(16, cells[2]);
    add_two(cells + hide(0), cells + hide(0), hide(3));
    CHECK(22, cells[0]);
    CHECK(48, narrow(&byte, hide(3)));
    CHECK(7, walk(&a));
    CHECK(0, walk(c.next));
    CHECK(4, escape(hide_double(1)));
    CHECK(2, ring(hide(3), hide(5), hide(9)));
    CHECK_FLOAT(2, least(nan, 2));
    CHECK_FLOAT(1, most(1, nan));
    CHECK_FLOAT(2, most(hide_double(1), 2));
    CHECK(21, swaps(hide(5), 1, 2));
    CHECK(12, swaps(hide(0), 1, 2));
    CHECK(1932053504, factorial(hide(13)));
    CHECK(20, mixed(hide(4)));
    CHECK(610, fibonacci(hide(15)));
    CHECK(61, ackermann(hide(3), 3));
    CHECK(24 + 55, repeat(twice, 3, hide(3)) + repeat(fibonacci, 10, hide(1)));
    return finish();
}
