/* More values live across more blocks than the back end keeps out of the frame. */
/* verify: role=regalloc feature=register-pressure */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

#define TEN(apply, tens) \
    apply(tens##0) apply(tens##1) apply(tens##2) apply(tens##3) apply(tens##4) \
    apply(tens##5) apply(tens##6) apply(tens##7) apply(tens##8) apply(tens##9)
#define THIRTY(apply) TEN(apply, 1) TEN(apply, 2) TEN(apply, 3)

#define DECLARE(n) \
    unsigned whole##n = 0u - n * one; float single##n = n * half; double twice##n = n * quarter;
#define ADD_UP(n) \
    if (turn != n) wholes = wholes + whole##n; \
    if (turn == 0) singles = singles + single##n; \
    if (turn == 1) doubles = doubles + twice##n;

static volatile unsigned one = 1;
static volatile float half = 0.5f;
static volatile double quarter = 0.25;
static volatile unsigned long wholes;
static volatile double singles, doubles;

static long crowded(int turns, long early)
{
    THIRTY(DECLARE)
    int turn;
    for (turn = 0; turn < turns; turn++) {
        long carried = early;
        early += turn + 1;
        THIRTY(ADD_UP)
        wholes = wholes + carried;
    }
    return early;
}

int main(void)
{
    /* The numbers from 10 to 39 add up to 735. */
    CHECK(103, crowded(hide(2), hide_long(100)));
    CHECK(2 * (30 * 0x100000000 - 735) + 201, wholes);
    CHECK_FLOAT(367.5, singles);
    CHECK_FLOAT(183.75, doubles);
    return finish();
}
