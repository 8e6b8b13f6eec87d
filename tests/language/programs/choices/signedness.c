/* Plain char and plain bit-fields have a sign. */
/* verify: role=declarator feature=bit-fields feature=integer-conversions */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "../check.h"

int main(void)
{
    char plain = (char)hide(255);
    struct { int field : 3; } bits;
    bits.field = hide(7);
    CHECK(-1, plain);
    CHECK(-1, '\377');
    CHECK(-1, bits.field);
    return finish();
}
