/* A pointer is its address as a 64-bit number. */
/* verify: role=irgen feature=casts feature=pointers */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "../check.h"

int main(void)
{
    int pair[2];
    CHECK(1, (int *)hide_long((long)pair) == pair);
    CHECK(4, (long)&pair[1] - (long)&pair[0]);
    CHECK(-1, (long)(char *)hide(-1));
    CHECK(0xffffffff, (long)(char *)(unsigned)hide(-1));
    CHECK(5, (int)(char *)hide_long(0x100000005));
    return finish();
}
