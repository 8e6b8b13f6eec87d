/* const and volatile objects, and a flag that a signal handler changes. */
/* verify: role=typecheck role=irgen feature=qualifiers */
/* verify: flags="-std=c89 -pedantic-errors" */
#include <signal.h>
#include <sys/time.h>
#include "check.h"

typedef int Row[2];
static const Row constants = {1, 2};
static volatile sig_atomic_t fired;
static void on_timer(int number) { fired = number; }
static int reread(const int *view, int *object) { int before = *view; ++*object; return *view - before; }

int main(void)
{
    static struct itimerval soon = {{0, 0}, {0, 2000}};
    volatile struct { int whole; unsigned bits : 3; } device = {1, 2};
    int object = 5, *volatile moving = &object;
    const int *view = moving, computed = hide(8);
    CHECK(2, constants[hide(1)]);
    CHECK(1, reread(view, &object));
    *(int *)view = computed;
    CHECK(8, *moving);
    CHECK(4, device.whole += 3);
    CHECK(2, device.bits++);
    CHECK(3, device.bits);
    signal(SIGALRM, on_timer);
    setitimer(ITIMER_REAL, &soon, 0);
    while (!fired) ;
    CHECK(SIGALRM, fired);
    return finish();
}
