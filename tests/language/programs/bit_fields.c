/* Bit-fields: layout, truncation, sign, promotion and initialisation. */
/* verify: role=declarator role=irgen feature=bit-fields */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

struct flags { int a : 3; unsigned b : 5; signed c : 1; unsigned : 4; unsigned d : 19; };
struct split { char lead; int a : 9; int b : 20; int : 0; char tail; };
struct full { unsigned whole : 32; unsigned most : 31; int negative : 32; };
struct shared { char before; unsigned bits : 8; char after; };
static struct flags global = {-2, 17, -1, 0x7ffff};
static union { struct flags flags; unsigned word; } image = {{1, 2, 0, 3}};

int main(void)
{
    struct flags local = {3, 31}, *pointer = &local;
    struct full full = {1, 1, -1};
    struct shared shared = {1, 2, 3};
    struct split split = {1, -256, -524288, 2};
    CHECK(4, sizeof local);
    CHECK(12, sizeof split);
    CHECK(2, sizeof(struct { char a; int : 3; }));
    CHECK(4, sizeof(union { int a : 3; char b; }));
    CHECK(0x6011, image.word);
    CHECK(14, global.a + global.b + global.c);
    CHECK(0x7ffff, global.d);
    CHECK(0, local.c | local.d);
    CHECK(-4, ++local.a);
    CHECK(31, pointer->b++);
    CHECK(0, local.b);
    CHECK(1, local.b = hide(33));
    CHECK(-1, local.c = hide(1));
    CHECK(30, local.b -= 3);
    CHECK(17, local.b /= -2);
    CHECK(2, local.a *= -0.5);
    CHECK(1, local.b - 20 < 0);
    CHECK(1, full.most - 2 < 0);
    CHECK(0, full.whole - 2 < 0);
    CHECK(-1, full.negative);
    CHECK(255, shared.bits = hide(-1));
    CHECK(13, shared.before * 10 + shared.after);
    CHECK(-524541, split.lead + split.a + split.b + split.tail);
    CHECK(-2, (hide(1) ? global : local).a);
    return finish();
}
