/* A call may be merged, hoisted or dropped only if its callee writes nothing and returns. */
/* verify: role=pass feature=optimisation feature=calls */
#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>
#include "../check.h"

#define APART __attribute__((noinline))

static int table[4] = {1, 2, 3, 4}, calls;
static jmp_buf out;

APART static int total(int n) { int s = 0; while (n-- > 0) s += table[n]; return s; }
APART static int twice_total(int n) { return 2 * total(n); }
APART static int first(const int *p) { return *p; }
APART static int share(int a, int b, int c) { int own[2]; own[a & 1] = a / b; return own[a & 1] + c; }
APART static int counted(int n) { calls++; return n; }
APART static int through(int n) { return counted(n); }
APART static int endless(unsigned n) { while (n != 1) n += 2; return 0; }

static void wake(int number) { longjmp(out, number); }

static int waits(void)
{
    static const struct itimerval soon = {{0, 0}, {0, 2000}};
    if (setjmp(out))
        return 1;
    signal(SIGALRM, wake);
    setitimer(ITIMER_REAL, &soon, 0);
    return endless(hide(0)), 0;
}

int main(void)
{
    int n = hide(4), zero = hide(0), i, sum = 0, local = 1, before;
    for (i = 0; i < n; i++) {
        sum += twice_total(n);
        table[0]++;
    }
    CHECK(92, sum);
    before = total(n);
    table[1] = 0;
    CHECK(2, before - total(n));
    for (sum = i = 0; i < n; i++, local++)
        sum += first(&local);
    CHECK(10, sum);
    for (sum = i = 0; i < n; i++)
        if (zero)
            sum += share(n, zero, 1);
    CHECK(0, sum);
    CHECK(7, share(n, 2, 1) + share(n, 2, 2));
    for (i = 0; i < n; i++)
        through(n);
    CHECK(4, calls);
    CHECK(1, waits());
    return finish();
}
