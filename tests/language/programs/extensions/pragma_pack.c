/* `#pragma pack` caps the alignment of members, whatever they ask for. */
/* verify: role=normalize role=declarator feature=pragma-pack */
#include <stddef.h>
#include "../check.h"

struct natural { char c; long l; };
#pragma pack(push, 2)
struct two { char c; long l; char end; };
struct asks { char c; int i __attribute__((aligned(16))); };
struct whole { char c; int i; } __attribute__((aligned(16)));
struct holds { char c; struct natural inner; };
struct straddles { int a : 30; int b : 4; int : 0; char end; };
#pragma pack(push, 1)
union one { char c[3]; short s; };
#pragma pack(pop)
struct two_again { char c; double d; };
#pragma pack(pop)
struct restored { char c; long l; };

struct at_closing_brace {
    char c;
    int i;
#pragma pack(1)
};
#pragma pack()

int main(void)
{
    struct straddles bits = { -1, 5, 'e' };
    struct two twos[2] = { { 1, 2, 3 }, { 4, 5, 6 } };
#pragma pack(4)
    struct local { char c; long double wide; } local = { 1, 2.5L };
#pragma pack()

    CHECK(12, sizeof(struct two));
    CHECK(2, __alignof__(struct two));
    CHECK(2, offsetof(struct asks, i));
    CHECK(2, offsetof(struct whole, i));
    CHECK(16, __alignof__(struct whole));
    CHECK(10, offsetof(struct holds, inner.l));
    CHECK(8, offsetof(struct straddles, end));
    CHECK(3, sizeof(union one));
    CHECK(10, sizeof(struct two_again));
    CHECK(16, sizeof(struct restored));
    CHECK(5, sizeof(struct at_closing_brace));
    CHECK(20, sizeof local);

    bits.b += hide(2);
    CHECK(-1, bits.a);
    CHECK(7, bits.b);
    CHECK(5, twos[hide(1)].l);
    CHECK_FLOAT(2.5L, local.wide);
    return finish();
}
