/* `packed` and `aligned`, wherever they may stand. The C library's headers must not hide them. */
/* verify: role=symbols role=declarator feature=attributes */
#include <stddef.h>
#include <string.h>
#include "../check.h"

#define PACKED __attribute__((__packed__))
#define ALIGNED(n) __attribute__((aligned(n)))
#define MISALIGNMENT(object, n) (hide_long((long)&(object)) % (n))

struct PACKED before { char c; int i; };
struct after { char c; long l; short s; } PACKED;
struct one_member { char c; int i PACKED; short s; };
struct in_specifiers { char c; PACKED int i, j; };
struct realigned { char c; int i ALIGNED(2); } PACKED;
struct never_lowered { char c; int i ALIGNED(1); };
struct both { char c; int i; } __attribute__((packed, aligned(4)));
struct last_wins { char c; } ALIGNED(16) ALIGNED(4);
struct usual { char c; } __attribute__((aligned));
struct outer { char c; struct { char d; int i; } inner; } PACKED;
union PACKED overlay { char c[5]; int i; };
struct bits { char c : 3; long wide : 64; unsigned narrow : 7; int : 0; char end; } PACKED;

enum PACKED byte { BYTE = 255 };
enum signed_byte { LOW = -128 } PACKED;
enum PACKED half { NEGATIVE = -1, POSITIVE = 128 };

typedef int raised ALIGNED(4 * sizeof(long));
typedef ALIGNED(1) long lowered;
typedef char block[5] ALIGNED(__alignof__(double));
struct of_typedefs { char c; lowered l; block b; raised r; };

extern char merged ALIGNED(64);
char neighbour = 1, merged = 2, later = 3;
extern char later ALIGNED(128);
static ALIGNED(32) char first, second;
static raised by_type;
extern int retyped;
char odd = 1;
raised retyped = 1;

static int code(void) ALIGNED(256);
static int code(void) { return 1; }

static int locals(int depth)
{
    char before = 1;
    char line[] ALIGNED(64) = "line";
    raised typed = depth;
    static char kept ALIGNED(512);
    CHECK(0, MISALIGNMENT(line, 64) + MISALIGNMENT(typed, 32) + MISALIGNMENT(kept, 512));
    CHECK(64, __alignof__(line));
    return before + (depth ? locals(typed - 1) : line[4]);
}

int main(void)
{
    static struct bits fixed = { -3, 0x0123456789abcdef, 100, 'e' };
    struct after items[2] = { { 1, 2, 3 }, { 4, 5, 6 } };
    struct bits bits = fixed;
    char bytes[16] = { 0 };

    CHECK(5, sizeof(struct before));
    CHECK(22, sizeof items);
    CHECK(6, offsetof(struct one_member, s));
    CHECK(9, sizeof(struct in_specifiers));
    CHECK(2, offsetof(struct realigned, i));
    CHECK(4, offsetof(struct never_lowered, i));
    CHECK(8, sizeof(struct both));
    CHECK(4, sizeof(struct last_wins));
    CHECK(16, sizeof(struct usual));
    CHECK(5, offsetof(struct outer, inner.i));
    CHECK(5, sizeof(union overlay));
    CHECK(13, sizeof(struct bits));
    CHECK(1, __alignof__(items[0].l));

    items[1].l += items[0].s;
    CHECK(8, items[1].l);
    bits.wide = ~bits.wide;
    bits.narrow += 30;
    CHECK(-3, bits.c);
    CHECK(~0x0123456789abcdef, bits.wide);
    CHECK(2, bits.narrow);
    CHECK('e', bits.end);

    CHECK(1, sizeof(enum byte));
    CHECK(255, (enum byte)hide(-1));
    CHECK(-128, (enum signed_byte)hide(128));
    CHECK(2, sizeof(enum half));
    CHECK(4, sizeof BYTE);

    CHECK(4, sizeof(raised));
    CHECK(32, __alignof__(const raised));
    CHECK(1, __alignof__(lowered[2]));
    CHECK(16, __alignof__(int ALIGNED(16)));
    CHECK(1, offsetof(struct of_typedefs, l));
    CHECK(16, offsetof(struct of_typedefs, b));
    CHECK(64, sizeof(struct of_typedefs));
    *(lowered *)(bytes + hide(3)) = 0x4142;
    CHECK(0, strcmp(bytes + 3, "BA"));

    CHECK(0, MISALIGNMENT(merged, 64) + MISALIGNMENT(later, 128));
    CHECK(0, MISALIGNMENT(first, 32) + MISALIGNMENT(second, 32) + MISALIGNMENT(by_type, 32));
    CHECK(0, MISALIGNMENT(code, 256));
    CHECK(0, MISALIGNMENT(retyped, 32));
    CHECK(32, __alignof__(retyped));
    CHECK(128, __alignof__(later));
    CHECK(256, __alignof__(code));
    CHECK(3, locals(2));
    return finish();
}
