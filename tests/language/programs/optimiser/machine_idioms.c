/* Byte swaps, minima, bit tests and structs in registers, beside their near misses. */
/* verify: role=isel feature=optimisation */
#include "../check.h"

typedef unsigned long word;
typedef struct { float x, y, z; } vec;
typedef struct { char tag; short kind; float weight; long n; } mixed;
typedef union { double d; float f[2]; unsigned char b[8]; long l; } pun;
typedef struct { int a, b; float c; double d; char e; } large;

static unsigned big(const unsigned char *p) { return (unsigned)p[0] << 24 | p[1] << 16 | p[2] << 8 | p[3]; }
static long big_signed(const unsigned char *p) { return (long)(int)((unsigned)p[0] << 24) | p[1] << 16 | p[2] << 8 | p[3]; }
static word big_long(const unsigned char *p) { return (word)p[0] << 56 | (word)p[1] << 48 | (word)p[2] << 40 | (word)p[3] << 32 | (word)p[4] << 24 | p[5] << 16 | p[6] << 8 | p[7]; }
static unsigned big_with_gap(const unsigned char *p) { return (unsigned)p[0] << 24 | p[1] << 16 | p[2] << 8 | p[4]; }
static unsigned big_over_store(unsigned char *p, unsigned char *q) { unsigned top = p[0]; *q = 9; return top << 24 | p[1] << 16 | p[2] << 8 | p[3]; }
static word swap_low(word x) { return (x & 0xff) << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | (x >> 24 & 0xff); }
static word swap_leaking(word x) { return (x & 0xff) << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24; }

static void choose(const double *a, const double *b, double *out, int n)
{
    for (; n; n--, a++, b++, out += 4) {
        double x = *a, y = *b;
        out[0] = 1 / (x < y ? x : y);
        out[1] = 1 / (x < y ? y : x);
        out[2] = 1 / (x > y ? x : y);
        out[3] = 1 / (x > 0 ? x : -0.0);
    }
}

static int bits(word w, int n) { int sum = 0; if (w >> n & 1) sum = hide(1); if (!((unsigned)w & 1u << (n & 31))) sum += hide(2); return sum; }
static int kind(int c)
{
    switch (c) {
    case -3: case 0: case 9: case 28: case 29: case 37: case 44: case 52: case 60: return hide(1);
    case 1: case 30: return hide(2);
    }
    return 0;
}

static vec turn(vec a, vec b) { vec r; r.x = a.y; r.y = b.x; r.z = 0.5f; if (a.z > 0) r.y = -a.x; return r; }
static mixed step(mixed m) { m.tag--; m.weight += m.kind; if (m.n < 0) m.kind = 7; return m; }
static pun poke(pun p, float f) { pun q = p; q.f[1] = f; q.b[1] = p.b[7]; return q; }
static large fill(large l, int n) { large r = l; while (n--) { r.b += r.a; r.c = l.e; } r.e = -1; return r; }

/* Calls through these are not inlined. */
#define OPAQUE(result, name, parameters) static result (*volatile name##_)parameters = name
OPAQUE(unsigned, big_over_store, (unsigned char *, unsigned char *));
OPAQUE(void, choose, (const double *, const double *, double *, int));
OPAQUE(vec, turn, (vec, vec));
OPAQUE(mixed, step, (mixed));
OPAQUE(pun, poke, (pun, float));
OPAQUE(large, fill, (large, int));

static void check_structs(void)
{
    vec a = {1, 2, 3}, b = {4, 5, -6};
    mixed m = {-5, -2, 0.25f, -1};
    large l = {2, 3, 0, 1.5, 8};
    pun p;
    a = turn_(a, b);
    b = turn_(b, a);
    CHECK_FLOAT(190.5, a.x * 100 + a.y * 10 + a.z);
    CHECK_FLOAT(520.5, b.x * 100 + b.y * 10 + b.z);
    m = step_(step_(m));
    CHECK(-694, m.tag * 100 + m.kind + m.n);
    CHECK_FLOAT(5.25, m.weight);
    p.l = 0x1122334455667788;
    CHECK(0x3f80000055661188, poke_(p, 1).l);
    l = fill_(fill_(l, 0), 2);
    CHECK_FLOAT(269.5, l.a * 100 + l.b * 10 + l.c + l.d + l.e);
}

static void check_blocks(void)
{
    static struct { char before; struct block { char bytes[301]; } block; char after; } two[2];
    struct block cleared = {{0}};
    int i, sum = 0;
    for (i = 0; i < 301; i++)
        two[0].block.bytes[i] = i % 7 + cleared.bytes[hide(i)];
    two[0].before = two[0].after = 1;
    two[hide(1)].block = two[0].block;
    for (i = 0; i < 301; i++)
        sum += two[1].block.bytes[i] == i % 7;
    CHECK(301, sum + two[1].before + two[1].after);
}

static void scatter(unsigned char *p, unsigned char *q, word x)
{
    p[0] = x >> 24 & 255; p[1] = x >> 16; p[2] = x >> 8; p[3] = x;
    p[4] = 1; *q = 2; p[5] = 3;
    p[6] = 0xf4; p[6] = q[2] + 1; p[7] = 0xf5;
    p[8] = x; p[9] = x >> 8; p[10] = x >> 16 & 15; p[11] = x >> 24;
    p[12] = 0xfe; p[14] = 0x80; p[13] = 0xff; p[15] = 0x81;
}
OPAQUE(void, scatter, (unsigned char *, unsigned char *, word));

static void check_stores(void)
{
    unsigned char bytes[17] = {0};
    word x = hide_long(0x1122334455667788), y = hide_long(-1);
    scatter_(bytes, bytes + 4, x);
    CHECK(0x556677880203f5f5, big_long(bytes));
    CHECK(0x88770655feff8081, big_long(bytes + 8));
    CHECK(0, bytes[16]);
    CHECK(0x1122334455667789, x + (x < y));
    CHECK(-1, y + ((unsigned)x > (unsigned)y));
}

int main(void)
{
    static unsigned char bytes[] = {0, 0x81, 2, 3, 0x84, 5, 6, 7, 8};
    unsigned char *p = bytes + hide(1);
    double a[3] = {0.0, 2, 4}, b[3] = {-0.0, 0, 2}, out[12];
    int c, sum = 0;
    CHECK(0x81020384, big(p));
    CHECK(0x81020384 - 0x100000000, big_signed(p));
    CHECK(0x8102038405060708, big_long(p));
    CHECK(0x81020305, big_with_gap(p));
    CHECK(0x81020384, big_over_store_(p, p));
    CHECK(0x88776655, swap_low(hide_long(0x1122334455667788)));
    CHECK(0x88776655 | 0x1122334455, swap_leaking(hide_long(0x1122334455667788)));
    b[1] = hide_double(0) / hide_double(0);
    choose_(a, b, out, 3);
    CHECK(1, out[0] < 0 && out[1] > 0 && out[2] < 0 && out[3] < 0);
    CHECK(1, out[4] != out[4] && out[5] == 0.5 && out[6] != out[6] && out[7] == 0.5);
    CHECK(1, out[8] == 0.5 && out[9] == 0.25 && out[10] == 0.25 && out[11] == 0.25);
    CHECK(3, bits(hide_long(1L << 40), hide(40)));
    CHECK(0, bits(hide_long(1L << 8), hide(40)));
    for (c = -70; c < 130; c++)
        sum += kind(hide(c)) * (c + 100);
    CHECK(1618, sum);
    check_structs();
    check_blocks();
    check_stores();
    return finish();
}
