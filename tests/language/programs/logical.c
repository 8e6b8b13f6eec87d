/* Short circuits, the conditional operator and the comma operator. */
/* verify: role=irgen feature=logical-operators feature=conditional-operator */
/* verify: feature=comma-operator */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

static long trace;
static int step(int digit, int result) { trace = trace * 10 + digit; return result; }
static long take_trace(void) { long seen = trace; trace = 0; return seen; }
static void note(int digit) { step(digit, 0); }

int main(void)
{
    int yes = hide(2), no = hide(0), *null = 0;
    CHECK(1, step(1, yes) && step(2, no) || step(3, yes) || step(4, yes));
    CHECK(123, take_trace());
    CHECK(0, (step(1, no) || step(2, no)) && step(3, yes));
    CHECK(12, take_trace());
    CHECK(0, step(5, yes) && 0);
    CHECK(0, step(6, yes) * 0);
    CHECK(1, 1 || step(7, yes));
    yes ? note(8) : note(9);
    CHECK(568, take_trace());
    CHECK(0, null && *null);
    CHECK(3, no ? 1 : no ? 2 : 3);
    CHECK(5, (yes ? note(1), 5 : 6));
    CHECK(9, (note(2), note(3), 9));
    CHECK(123, take_trace());
    CHECK(2, *(no ? 0 : &yes));
    CHECK(4, sizeof *(no ? (void *)0 : &yes));
    CHECK(2, *(int *)(yes ? &yes : (void *)null));
    CHECK(-1, no ? 100 / no : -1);
    CHECK(1, !!yes);
    CHECK(1, yes && hide_long(1L << 32));
    return finish();
}
