/* The arithmetic of #if. */
/* verify: role=preprocess feature=conditional-inclusion */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "../check.h"

#if 2147483647 + 1 > 0 && 0U - 1 == 0xffffffffffffffff
#define WIDTH 64
#else
#define WIDTH 0
#endif

#if 'A' == 65 && '\377' == -1
#define SAME_CHARACTERS 1
#else
#define SAME_CHARACTERS 0
#endif

int main(void)
{
    CHECK(64, WIDTH);
    CHECK(1, SAME_CHARACTERS);
    return finish();
}
