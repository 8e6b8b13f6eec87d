/* A flexible array member adds its alignment to its struct, and no size. */
/* verify: role=declarator role=symbols feature=flexible-arrays */
#include <stddef.h>
#include <stdlib.h>
#include "../check.h"

typedef short shorts[];
struct list { int count; long items[]; };
struct padded { long wide; char narrow; char rest[]; };
struct grid { char rows; int cells[][3]; };
struct through_typedef { char first; shorts rest; };
struct after_anonymous { struct { int inner; }; char rest[]; };
struct old { int count; long items[0]; };
struct wrapped { char kind; struct list list; };
union either { struct list list; long room[4]; };

static struct list primes = { 3, { 2, 3, 5 } };
static int between = -1;
struct padded word = { 1, 'a', "longer than the padding" };
static const struct grid sparse = { 2, { [1] = { 7 } } };

int main(void)
{
    static struct through_typedef local = { 1, { 10, 20, 30 } };
    struct list *list = malloc(sizeof *list + 5 * sizeof list->items[0]);
    struct list head = { 9 };
    union either either;
    int index;

    CHECK(8, sizeof(struct list));
    CHECK(16, sizeof(struct padded));
    CHECK(9, offsetof(struct padded, rest));
    CHECK(4, sizeof(struct grid));
    CHECK(24, offsetof(struct grid, cells[1][2]));
    CHECK(2, sizeof(struct through_typedef));
    CHECK(4, sizeof(struct after_anonymous));
    CHECK(8, sizeof(struct old));
    CHECK(16, offsetof(struct wrapped, list.items));

    for (index = 0; index < 5; index++)
        list->items[index] = hide(index * index);
    *list = head;
    CHECK(9, list->count);
    CHECK(0, list->items[0]);
    CHECK(16, (*&list->items)[4]);
    free(list);

    either.room[3] = 42;
    CHECK(42, either.list.items[hide(2)]);

    CHECK(8, sizeof primes);
    CHECK(5, primes.items[hide(2)]);
    CHECK(-1, between);
    CHECK_STRING("longer than the padding", word.rest);
    CHECK(7, sparse.cells[1][0]);
    CHECK(0, sparse.cells[hide(1)][hide(2)]);
    CHECK(30, local.rest[2]);
    return finish();
}
