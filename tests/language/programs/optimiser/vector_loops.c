/* Loops whose turns may run side by side, at every short length and every overlap. */
/* verify: role=isel role=regalloc feature=optimisation feature=loops */
#include "../check.h"

#define SIZE 96

static int ours[SIZE], model[SIZE], left[20][20], right[20][20], product[20][20];
static unsigned char bytes[SIZE], other_bytes[SIZE];
static short halves[SIZE];
static float singles[SIZE];
static double doubles[SIZE];

/* Each loop has a twin that must run one turn at a time. */
#define TWINS(name, loop) \
    static long name(int *p, int *q, int n) { long sum = 7; int i = 0; loop return sum + i; } \
    static long name##_in_order(volatile int *p, volatile int *q, int n) \
    { long sum = 7; int i = 0; loop return sum + i; }

TWINS(forwards, for (; i < n; i++) p[i] = (q[i] >> 1) + i;)
TWINS(backwards, for (i = n - 1; i >= 0; i--) p[i] = q[i] ^ i;)
TWINS(stepping, while (n--) *p++ = *q++ + 1;)
TWINS(store_first, for (; i < n; i++) { p[i] = i; sum += q[i]; })
TWINS(two_stores, for (; i <= n; i++) { p[i] = i; q[i] = -i; })
TWINS(one_place, for (; i < n; i++) p[i] += *q & 15;)
TWINS(last_value, for (; i < n; i++) sum = p[i] = q[i] - 3;)
TWINS(moving_bound, for (*q = n; i < *q; i++) p[i] = 9;)
TWINS(either_store, for (; i < n; i++) if (q[i] < 0) p[i] = 0; else if (q[i] > 9) p[i] = 9;
      else p[i] = i;)

static void compare(long (*fast)(int *, int *, int),
                    long (*slow)(volatile int *, volatile int *, int))
{
    int n, gap, i, wrong = 0;
    for (n = 0; n < 21; n++)
        for (gap = -9; gap <= 24; gap++) {
            for (i = 0; i < SIZE; i++) ours[i] = model[i] = i * 37 % 101 - 50;
            wrong += fast(ours + 30, ours + 30 + gap, n) != slow(model + 30, model + 30 + gap, n);
            for (i = 0; i < SIZE; i++) wrong += ours[i] != model[i];
        }
    CHECK(0, wrong);
}

static void narrow_lanes(int n)
{
    int i, sum = 0, highest = -1;
    unsigned lowest = -1;
    unsigned char checksum = 200;
    short peak = -32768;
    for (i = 0; i < n; i++) bytes[i] = i * 11, halves[i] = i % 2 ? -32768 : i * 300;
    for (i = 0; i < n; i++) other_bytes[i] = (bytes[i] + 255) / 2;
    CHECK(254, other_bytes[23]);
    for (i = 0; i < n; i++) other_bytes[i] = (signed char)bytes[i] >> 2;
    CHECK(225, other_bytes[12]);
    for (i = 0; i < n; i++) sum += bytes[i] > 127;
    CHECK(47, sum);
    for (i = 0; i < n; i++) checksum += bytes[i];
    CHECK(184, checksum);
    for (i = 0; i < n; i++) if (halves[i] > peak) peak = halves[i];
    CHECK(28200, peak);
    for (i = 0; i < n; i++) if (bytes[i] > highest) highest = bytes[i];
    CHECK(255, highest);
    for (i = 1; i < n; i++) if ((unsigned)halves[i] < lowest) lowest = halves[i];
    CHECK(600, lowest);
}

static void floating_lanes(int n)
{
    int i;
    double nan = hide_double(0) / hide_double(0), sum = 0;
    for (i = 0; i < n; i++) doubles[i] = i - 40.5;
    for (i = 0; i < n; i++) ours[i] = doubles[i], singles[i] = doubles[i];
    CHECK(-40, ours[0]);
    CHECK(2, ours[43]);
    CHECK_FLOAT(-37.5, singles[3]);
    doubles[5] = nan;
    for (i = 0; i < n; i++) ours[i] = !(doubles[i] < 0) + 2 * (doubles[i] >= 0);
    CHECK(1, ours[5]);
    for (i = 0; i < n; i++) doubles[i] = doubles[i] < 1 ? doubles[i] : 1;
    CHECK_FLOAT(1, doubles[5]);
    for (i = 0; i < n; i++) doubles[i] = 1;
    doubles[0] = 1e16;
    for (i = 0; i < n; i++) sum += doubles[i];
    CHECK_FLOAT(1e16, sum);
}

static void wrapping_counters(unsigned first)
{
    unsigned u;
    unsigned char small;
    int i;
    for (u = first; u != 20; u++) ours[u + 20] = u;
    CHECK(-20, ours[0]);
    CHECK(19, ours[39]);
    for (u = first; u != 20; u++) (model + 20)[(int)u] = u > 5;
    CHECK(1, model[19]);
    CHECK(0, model[20]);
    for (small = 250, i = 0; i < 32; small++, i++) ours[i] = small;
    CHECK(0, ours[6]);
}

static void matrices(void)
{
    int i, j, k;
    for (i = 0; i < 20; i++)
        for (j = 0; j < 20; j++) left[i][j] = i - j, right[i][j] = i * j;
    for (i = 0; i < 19; i++)
        for (j = 0; j < 19; j++)
            for (k = 0; k < 19; k++) product[i][j] += left[i][k] * right[k][j];
    CHECK(-2109, product[0][1]);
    CHECK(17442, product[18][18]);
    CHECK(0, product[18][19]);
}

__attribute__((noinline)) static void one_choice_for_all(int n, int flag, double a, long double b)
{
    int i;
    for (i = 0; i < n; i++) doubles[i] = 6;
    for (i = 0; i < n; i++) {
        double factor;
        if (flag) factor = 1 / a / a;
        else factor = a / 4 / a;
        doubles[i] *= factor;
    }
    CHECK_FLOAT(flag ? 24 : 1.5, doubles[1]);
    for (i = 0; i < n; i++) {
        long double factor;
        if (flag) factor = 1 / b / b;
        else factor = b / 4 / b;
        doubles[i] *= (double)factor;
    }
    CHECK_FLOAT(flag ? 96 : 0.375, doubles[1]);
}

static long *handed_out[64];

__attribute__((noinline)) static void fill_callers_array(void)
{
    volatile long own[16];
    int i;
    for (i = 0; i < 8; i++) handed_out[63][i] = 7;
    for (i = 0; i < 16; i++) own[i] = -1;
    CHECK(7, handed_out[hide(0)][4]);
}

__attribute__((noinline)) static void hand_out_own_array(void)
{
    long own[8];
    int i;
    for (i = 0; i < 64; i++) handed_out[i] = own;
    fill_callers_array();
}

int main(void)
{
    compare(forwards, forwards_in_order);
    compare(backwards, backwards_in_order);
    compare(stepping, stepping_in_order);
    compare(store_first, store_first_in_order);
    compare(two_stores, two_stores_in_order);
    compare(one_place, one_place_in_order);
    compare(last_value, last_value_in_order);
    compare(moving_bound, moving_bound_in_order);
    compare(either_store, either_store_in_order);
    narrow_lanes(hide(SIZE));
    floating_lanes(hide(SIZE));
    wrapping_counters(hide(-20));
    matrices();
    one_choice_for_all(hide(SIZE), hide(0), hide_double(0.5), hide_double(0.5));
    one_choice_for_all(hide(SIZE), hide(1), hide_double(0.5), hide_double(0.5));
    hand_out_own_array();
    return finish();
}
