/* Loops that the optimiser unrolls, widens, reduces or keeps memory out of. */
/* verify: role=irgen role=cfg feature=loops */
#include "check.h"

static int grid[12][12], row[40], total;
static unsigned char bytes[300];
static struct triple { int a, b, c; } triples[10];

static int half(int value, int *out) { if (value & 1) return 0; *out = value / 2; return 1; }
static int below(int a, int b) { if (a < 0) return 0; return a < b; }

int sum_into(int *sum, int *from, int count)
{
    int i;
    for (i = 0; i < count; i++) *sum += from[i];
    return i;
}

int column(int *cells, int width, int first, int last)
{
    int i, sum = 0;
    for (i = last; i >= first; i--) sum = sum * 2 + cells[i * width + 1];
    return sum;
}

int first_above(int limit)
{
    int i, seen = 0;
    for (i = 0; i < 4; i++) { seen += row[i]; if (seen > limit) break; }
    return seen * 10 + i;
}

static int apply(int (*step)(int), int times, int bias)
{
    return times ? step(apply(step, times - 1, bias)) + bias : 1;
}

static int twice(int value) { return 2 * value; }
static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

void fill_once_at_least(unsigned char *to, int first, int last, int byte)
{
    do to[first++] = byte; while (first <= last);
}

void smear(int *to, int *from, int count)
{
    int i;
    for (i = 0; i < count; i++) to[i] = from[i];
}

int main(void)
{
    int i, j, k, found, small[3], ten = hide(10);
    unsigned wrapping;
    for (i = 0; i < ten; i++) for (j = 0; j < ten; j++) grid[i][j] = i * j + 1;
    for (i = 0; i < 4 * ten; i++) row[i] = i;
    CHECK(32, column(grid[0], hide(12), 0, 0) + column(grid[0], hide(12), 2, 4));
    CHECK(0, column(0, hide(12), 1, hide(0)));
    CHECK(5, column(grid[2], hide(12), hide(-2), -1));

    /* The sum may be one of its own terms, and no turn means no access. */
    CHECK(0, sum_into(0, 0, hide(0)));
    sum_into(&row[2], row, hide(4));
    CHECK(9, row[2]);
    row[2] = 2;
    for (i = 0; i < ten; i++) { total += row[i]; if (total > 20) break; }
    CHECK(216, total * 10 + i);
    for (i = 0; i < 2; i++) for (k = 0; k < ten; k++) grid[11][i] += grid[k][i];
    CHECK(55, grid[11][1]);

    CHECK(11, first_above(hide(0)));
    CHECK(63, first_above(hide(5)));
    CHECK(64, first_above(hide(6)));
    for (i = 0; i < 3; i++) small[i] = ten + i;
    for (i = 2, j = 0; i >= 0; i--) j = j * 100 + small[i];
    CHECK(121110, j);

    /* An unsigned counter may wrap round, so it is not widened. */
    for (wrapping = hide(-2), j = 0; wrapping != 2; wrapping++) j += row[wrapping + 3];
    CHECK(10, j);
    for (i = hide(-3); i < 0; i++) bytes[(unsigned char)i] = 7;
    CHECK(21, bytes[253] + bytes[254] + bytes[255] + bytes[256]);
    for (i = 1; i < ten; i += 2) triples[ten - i].b = i;
    CHECK(91, triples[1].b * 10 + triples[9].b);

    for (i = j = 0; i < ten; i++) if (half(i, &found) && below(found - 1, 3)) j += found;
    CHECK(6, j);
    CHECK(39, apply(twice, hide(3), 3) + apply(twice, hide(1), 3) + 5);
    CHECK(55, fibonacci(ten));

    fill_once_at_least(bytes, hide(5), 2, 1);
    fill_once_at_least(bytes, hide(7), 8, 258);
    CHECK(10220, bytes[5] * 10000 + bytes[6] * 1000 + bytes[7] * 100 + bytes[8] * 10 + bytes[9]);
    for (i = 1; i < ten; i++) grid[0][i] = row[i + 20];
    CHECK(12900, grid[0][0] * 10000 + grid[0][9] * 100 + grid[0][10]);
    for (i = ten; i < 39; i++) row[i] = -1;
    CHECK(46, row[9] + row[10] + row[38] + row[39]);
    smear(row + 2, row + 1, hide(5));
    CHECK(17, row[6] * 10 + row[7]);

    for (i = 1; i < ten; i++) row[i + 20] = row[i + 19] * 2 + i;
    CHECK(501, row[29]);
    for (i = 0; i < ten; i++) if (i & 1) grid[1][i] = row[i] + 1; else grid[1][i] = row[i] - 3;
    CHECK(-28, grid[1][0] * 10 + grid[1][1]);
    for (i = j = 0; i < ten; i++) {
        double part = (i - 4) * 0.5;
        if (part < 0) part = -part;
        j += 2 * (part > 1.5 ? 1.5 : part);
    }
    CHECK(21, j);
    return finish();
}
