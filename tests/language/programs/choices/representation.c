/* The bytes of an integer. */
/* verify: role=irgen feature=bitwise-operators */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "../check.h"

int main(void)
{
    int value = hide(-0x01020304);
    unsigned char *bytes = (unsigned char *)&value;
    CHECK(0xfc, bytes[0]);
    CHECK(0xfc, bytes[1]);
    CHECK(0xfd, bytes[2]);
    CHECK(0xfe, bytes[3]);
    CHECK(-1, ~hide(0));
    CHECK_BINARY(0xf8, int, -8, &, 0xff);
    return finish();
}
