/* Structures as values: assigned, passed, returned and chosen. */
/* verify: role=irgen role=isel feature=struct-values */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

struct point { int x, y; };
struct big { long a, b, c; char text[301]; };
struct odd { char bytes[7]; };
static struct big global;
static struct point make(int x, int y) { struct point p; p.x = x; p.y = y; return p; }
static struct point add(struct point a, struct point b) { a.x += b.x; a.y += b.y; return a; }
static struct big swapped(const struct big *from) { struct big to = *from; to.a = from->b; to.b = from->a; return to; }
static long by_copy(struct big copy) { global.a = -1; copy.b = 0; return copy.a; }
static struct big grow(struct big big, int n) { big.c += n; return n ? grow(big, n - 1) : big; }

int main(void)
{
    struct point a = make(1, 2), b = a, c, *same = &a;
    struct odd odds[3] = {{"first"}, {"second"}, {"third"}};
    b.x = hide(5);
    CHECK(1, a.x);
    CHECK(5, (c = b).x);
    CHECK(5, (hide(0) ? a : b).x);
    CHECK(2, (hide(0), a).y);
    CHECK(36, add(make(1, 4), add(make(0, 30), a)).y);
    a = c = make(8, 9);
    a = *same;
    a = make(a.y, a.x);
    CHECK(98, a.x * 10 + a.y);
    odds[1] = odds[hide(0)];
    CHECK_STRING("first", odds[1].bytes);
    CHECK_STRING("third", odds[2].bytes);
    global.a = 1, global.b = 2, global.text[300] = 'z';
    global = swapped(&global);
    CHECK(21, global.a * 10 + global.b);
    CHECK('z', global.text[300]);
    CHECK(2, by_copy(global));
    CHECK(1, global.b);
    CHECK(55, grow(global, hide(10)).c);
    grow(global, 1);
    CHECK(0, global.c);
    return finish();
}
