/* Narrow comparisons, scaled fields, stepped pointers, late frames and calls that are jumps. */
/* verify: role=isel feature=optimisation feature=calls */
#include "../check.h"

struct triple { long a, b, c; };
static volatile int zero;
static int *kept;

int order_signed(signed char *p, signed char *q) { return (*p < *q) + 2 * (*p == *q); }
int order_unsigned(unsigned char *p, unsigned char *q) { return (*p < *q) + 2 * (*p == *q); }
int order_mixed(signed char *p, unsigned char *q) { return (*p < *q) + 2 * (*p == *q); }
int order_wrapped(short *p, short *q) { return (unsigned) *p < (unsigned) *q; }
long field(unsigned x, long *table) { return table[(x >> 7 & 3) * 2] + ((x >> 28 & 0xff) << 4); }
long member(struct triple *p, long i) { return p[i].b; }

int run(const int *pc, const int **last)
{
    int sum = 0;
    for (;;) {
        const int *at = pc++;
        switch (*at & 7) {
        case 0: sum += at[1]; pc = at + 2; break;
        case 1: sum *= 3; break;
        case 2: pc += *pc; break;
        case 3: *last = at; break;
        case 4: if (sum++ < 20) pc = at; break;
        default: return sum + (int) (at - *last);
        }
    }
}

int read_kept(void) { return kept ? *kept : -1; }
int (*volatile reader)(void) = read_kept;

int late_frame(int x, int y)
{
    int local;
    if (x == 0)
        return y;
    if (x == 1)
        return reader();
    local = y;
    kept = &local;
    return reader();
}

int main(void)
{
    static const int program[] = {8, 5, 1, 2, 2, 7, 3, 4, 15};
    static struct triple triples[] = {{1, 2, 3}, {4, 5, 6}};
    long table[7] = {10, 11, 12, 13, 14, 15, 16};
    signed char small[2] = {-1, 1};
    unsigned char large[2] = {255, 1};
    short halves[2] = {-1, 1};
    const int *last = program;

    CHECK(1, order_signed(small + zero, small + 1));
    CHECK(0, order_unsigned(large + zero, large + 1));
    CHECK(1, order_mixed(small + zero, large));
    CHECK(0, order_wrapped(halves + zero, halves + 1));
    CHECK(16 + 240, field(0xf00001ffu + zero, table));
    CHECK(2, member(triples + 1, zero - 1));
    CHECK(23, run(program + zero, &last));
    CHECK(4, late_frame(zero, 4));
    CHECK(-1, late_frame(zero + 1, 4));
    CHECK(9, late_frame(zero + 2, 9));
    return finish();
}
