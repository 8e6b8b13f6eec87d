/* Layout of structures and unions, and access to their members. */
/* verify: role=declarator feature=structs feature=unions */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

#define OFFSET(object, member) ((char *)&(object).member - (char *)&(object))
struct padded { char a; short b; char c; int d; char e; double f; char g; };
struct nested { char tag; struct { short x[3]; } parts[2]; long double wide; };
union overlay { unsigned word; unsigned char bytes[5]; float single; };
struct node { struct node *next; int value; };

int main(void)
{
    struct padded padded;
    struct nested nested, *pointer = &nested;
    union overlay overlay;
    struct node first, second;
    CHECK(32, sizeof padded);
    CHECK(2, OFFSET(padded, b));
    CHECK(8, OFFSET(padded, d));
    CHECK(16, OFFSET(padded, f));
    CHECK(12, OFFSET(nested, parts[1].x[2]));
    CHECK(16, OFFSET(nested, wide));
    CHECK(0, hide_long((long)&nested) % 16);
    CHECK(8, sizeof overlay);
    pointer->parts[hide(1)].x[hide(2)] = -4;
    CHECK(-4, nested.parts[1].x[2]);
    overlay.word = 0x01020304;
    CHECK(3, overlay.bytes[1]);
    overlay.bytes[0] = 0xff;
    CHECK(0x010203ff, overlay.word);
    overlay.single = 1;
    CHECK(0x3f800000, overlay.word);
    first.next = &second, second.next = &first, first.value = 1, second.value = 2;
    CHECK(2, first.next->next->next->value);
    CHECK(2, ++(*second.next).value);
    CHECK(2, first.value);
    return finish();
}
