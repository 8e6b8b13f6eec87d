/* Long doubles in loops: more than the x87 holds, every way out, and calls on some turns. */
/* verify: role=emit feature=optimisation */
#include "../check.h"

typedef long double real;

static real twice(real x) { return x + x; }
static real (*volatile call)(real) = twice;

static real rotate(real a, real b, real c, int n)
{
    real d = 4, e = 5, f = 6, g = 7;
    while (n--) {
        real t = (a * b - c * d) + ((e - f) * (g + a) - (b + c) * (d - e));
        a = b, b = c, c = d, d = e, e = f, f = g, g = (long)t % 10;
    }
    return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g;
}

static real wander(real step, int n)
{
    real sum = 0, last = 1;
    int i, j;
    for (i = 0; i < n; i++) {
        for (j = 0; j < i; j++) {
            sum += step * j;
            if (sum > 300)
                return sum - last;
            if (sum == 11)
                goto out;
        }
        switch (i % 5) {
        case 0: last = call(sum); break;
        case 1: last = -last; continue;
        case 2: sum += (float)last / 4; break;
        case 3: sum -= (unsigned long)(step * i) + (sum < last);
        }
        step += 0.5;
    }
out:
    return sum + last;
}

int main(void)
{
    int turn;
    /* A register that was left on the stack would fill it within eight turns. */
    for (turn = 0; turn < hide(9); turn++) {
        CHECK_FLOAT(140, rotate(1, 2, 3, hide(0)));
        CHECK_FLOAT(-101, rotate(1, 2, 3, hide(9)));
        CHECK_FLOAT(139.5, wander(hide(1), hide(6)));
        CHECK_FLOAT(460.75, wander(hide(2), hide(40)));
        CHECK_FLOAT(10.5, wander(hide(10), hide(4)));
    }
    return finish();
}
