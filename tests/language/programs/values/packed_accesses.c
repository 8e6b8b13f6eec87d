/* A packed member is reached at any address, and a packed bit-field touches only its own bytes. */
/* verify: role=irgen feature=attributes feature=bit-fields flags="-D_DEFAULT_SOURCE" */
#include <string.h>
#include <sys/mman.h>
#include "../check.h"

#define PACKED __attribute__((packed))
#define PAGE 4096

struct vector { double x, y; } __attribute__((aligned(16)));
struct PACKED holder { char tag; struct vector v; long items[8]; };
struct PACKED nine { unsigned low : 7; long wide : 64; unsigned top : 1; };
struct PACKED three { int all : 23; };
struct PACKED seven { unsigned char low : 2; unsigned long wide : 53; };

static char *page;

/* An object that ends where accessible memory does. */
#define AT_END(type) ((type *)(page + PAGE) - 1)

static struct vector scaled(struct vector v) { v.x *= 2; v.y *= 2; return v; }
static struct vector member(struct holder *h) { return h->v; }

int main(void)
{
    struct holder *h, local = {1, {2, 3}, {hide(4)}};
    struct nine *nine, computed = {hide(100), hide_long(-5), 1};
    struct three *three;
    struct seven *seven;
    int i;

    page = mmap(0, 2 * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(0, mprotect(page + PAGE, PAGE, PROT_NONE));

    h = AT_END(struct holder);
    h = (struct holder *)((char *)h - 1);
    *h = local;
    h->v = scaled(h->v);
    CHECK_FLOAT(6, member(h).y);
    CHECK_FLOAT(8, scaled(local.v = h->v).x);
    for (i = 0; i < 8; i++)
        h->items[i] += i;
    CHECK(11, h->items[0] + h->items[7]);

    nine = AT_END(struct nine);
    *nine = computed;
    CHECK(-5, nine->wide);
    nine->wide = hide_long(-0x123456789abcdefL);
    CHECK(-0x123456789abcdefL, nine->wide++);
    CHECK(-0x123456789abcdeeL, nine->wide);
    CHECK(1001, nine->low * 10 + nine->top);

    three = AT_END(struct three);
    memset(three, 0x80, sizeof *three);
    CHECK(-0x400000, three->all = hide(0x400000));
    CHECK(-0x3fffff, ++three->all);
    CHECK(0xc0, (unsigned char)page[PAGE - 1]);

    seven = AT_END(struct seven);
    seven->low = 2;
    seven->wide = hide_long(-1);
    seven->wide >>= 1;
    CHECK((1L << 52) - 1, seven->wide);
    CHECK(2, seven->low);

    CHECK(1, __alignof__(h->v));
    CHECK(8, __alignof__(h->v.x));
    return finish();
}
