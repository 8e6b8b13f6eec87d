/* A field that does not fit the rest of a unit starts the next. */
/* verify: role=declarator feature=bit-fields */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "../check.h"

static union {
    struct { unsigned low : 4, next : 20, beyond : 12; } fields;
    unsigned units[2];
} cell;

int main(void)
{
    cell.fields.low = hide(1);
    cell.fields.next = hide(2);
    cell.fields.beyond = hide(0xabc);
    CHECK(8, sizeof cell.fields);
    CHECK(0x21, cell.units[0] & 0xffffff);
    CHECK(0xabc, cell.units[1] & 0xfff);
    return finish();
}
