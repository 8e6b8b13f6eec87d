/* A loop that fills, shifts or measures gives what it does when a volatile keeps it a loop. */
/* verify: role=pass feature=optimisation */
#include "../check.h"

#define SIZE 80
static volatile int tick;
int a[SIZE], b[SIZE];
char s[SIZE];

static unsigned long digest(long seed)
{
    unsigned long sum = seed;
    int i;
    for (i = 0; i < SIZE; i++) {
        sum = ((sum * 31 + a[i]) * 31 + b[i]) * 31 + s[i];
        a[i] = i + 1, b[i] = 3 * i, s[i] = i == 60 ? 0 : i - 100;
    }
    return sum;
}

#define BODY(loop, step) \
    (int n) { int i = 0, *p = a; unsigned u = n; char *c = s; loop { step; } return i + u + 9 * (p - a) + 99 * (c - s); }
#define BOTH(name, loop, step) \
    __attribute__((noinline)) static long name##_called BODY(loop, step) \
    __attribute__((noinline)) static long name##_run BODY(loop, step; tick = 0)
#define SAME(name) (expected = digest(name##_run(n)), CHECK(expected, digest(name##_called(n))))

BOTH(down, for (i = n; i >= 0; i--), a[i] = -1)
BOTH(two, for (i = 2; i < n; i++), a[i] = 0; s[i + 1] = n)
BOTH(overlapping, for (i = 0; i < n; i++), a[i] = 0; a[i + 1] = -1)
BOTH(count, while (u--), *c++ = 7)
BOTH(index, for (u = 1; u < (unsigned)n; u++), b[u] = 0)
BOTH(up_to, for (; p < a + n; p++), *p = 0)
BOTH(back, for (p += n; p != a;), *--p = 0)
BOTH(insert, for (i = n; i > 0; i--), a[i] = a[i - 1])
BOTH(drop, for (i = 0; i < n; i++), a[i] = a[i + 2])
BOTH(smear_up, for (i = 0; i < n; i++), a[i + 1] = a[i])
BOTH(smear_down, for (i = n; i > 0; i--), a[i - 1] = a[i])
BOTH(copy, for (i = n; i > 1; i--), b[i] = a[i + 1])
BOTH(reverse, for (i = 0; i < n; i++), b[i] = a[n - i])
BOTH(last, for (i = 0; i < n; i++), u = b[i] = a[i])
BOTH(length, for (i = n % 61; s[i]; i++), u += 2)
BOTH(end, for (c += n % 61; *c++ != 0;), i--)
BOTH(zeros, for (c += 60; *c == 0; c++), i++)

int main(void)
{
    unsigned long expected;
    int n;
    digest(0);
    for (n = hide(0); n < SIZE - 2; n += 1 + n / 2) {
        SAME(down), SAME(two), SAME(overlapping), SAME(count), SAME(index), SAME(up_to);
        SAME(back), SAME(insert), SAME(drop), SAME(smear_up), SAME(smear_down), SAME(copy);
        SAME(reverse), SAME(last), SAME(length), SAME(end), SAME(zeros);
    }
    return finish();
}
