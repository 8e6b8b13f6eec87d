/* A designator moves the place, positional items go on from there, and the last word wins. */
/* verify: role=typecheck role=irgen feature=designated-initialisers */
#include "../check.h"

enum colour { RED, GREEN, BLUE };
struct point { int x, y; };
struct shape {
    char name[6];
    struct point corners[2];
    unsigned thin : 3, : 2, wide : 9;
    union { char tag; long number; struct { short low, high; }; };
    int last;
};

#define EXAMPLES(storage) \
    { \
        storage const char *names[] = {[BLUE] = "blue", [RED] = "red", "green"}; \
        storage int open[] = {[6] = 1, [2] = 2, 3, [2] = 4}; \
        storage struct shape on = {.corners[0].y = 1, 2, 3, 4, 5, 6, 7}; \
        storage struct shape inner = {.high = 8, 9, .low = 7}; \
        storage struct shape switched = {.number = -1, .tag = 1}; \
        storage struct shape redone = {.corners = {{1, 2}, {3, 4}}, .corners[0] = {5}}; \
        storage struct shape elided = {.corners = {{1, 2}, {3, 4}}, .corners[0] = 5}; \
        storage struct shape edited = {"hello", .name[1] = 'a', .wide = 511, .thin = 2}; \
        storage struct shape replaced = {.name[4] = 'x', .name = "ab"}; \
        CHECK(3, sizeof names / sizeof *names); \
        CHECK_STRING("green", names[GREEN]); \
        CHECK_STRING("blue", names[BLUE]); \
        CHECK(7 * sizeof(int), sizeof open); \
        CHECK(4301, open[2] * 1000 + open[3] * 100 + open[4] * 10 + open[6]); \
        CHECK(123, on.corners[0].y * 100 + on.corners[1].x * 10 + on.corners[1].y); \
        CHECK(4567, on.thin * 1000 + on.wide * 100 + on.tag * 10 + on.last); \
        CHECK(789, inner.low * 100 + inner.high * 10 + inner.last); \
        CHECK(1, switched.tag); \
        CHECK(503, redone.corners[0].x * 100 + redone.corners[0].y * 10 + redone.corners[1].x); \
        CHECK(523, elided.corners[0].x * 100 + elided.corners[0].y * 10 + elided.corners[1].x); \
        CHECK_STRING("hallo", edited.name); \
        CHECK(2511, edited.thin * 1000 + edited.wide); \
        CHECK(0, replaced.name[4]); \
    }

struct row { int count; short cells[]; };
struct label { long id; char text[]; };
static struct row row = {.cells[3] = 4, .count = 4, 1};
static struct label label = {7, "more than the padding"};
static int after = -1;

int main(void)
{
    struct point whole = {1, 2};
    struct point mixed[] = {[1] = whole, {.y = hide(3)}, [0].x = hide(4)};
    int table[20] = {hide(1), 2, 3, 4, 5, 6, 7, 8, [10] = 9, hide(10), 11, [15] = hide(12)};
    int i, sum = 0;

    EXAMPLES(static)
    EXAMPLES(auto)
    CHECK(4230, mixed[0].x * 1000 + mixed[1].y * 100 + mixed[2].y * 10 + mixed[2].x);
    for (i = 0; i < 20; i++)
        sum += table[i];
    CHECK(78, sum);
    CHECK(sizeof(int), sizeof row);
    CHECK(104, row.cells[0] * 100 + row.cells[2] * 10 + row.cells[3]);
    CHECK_STRING("more than the padding", label.text);
    CHECK(-1, after);
    return finish();
}
