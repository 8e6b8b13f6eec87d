/* One member shows the bytes that another stored. */
/* verify: role=irgen feature=unions */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "../check.h"

int main(void)
{
    union { float real; unsigned bits; unsigned char low; } cell;
    cell.real = (float)hide(1);
    CHECK(0x3f800000, cell.bits);
    cell.bits = hide(0x40000000);
    CHECK_FLOAT(2, cell.real);
    cell.bits = hide(0x1234);
    CHECK(0x34, cell.low);
    return finish();
}
