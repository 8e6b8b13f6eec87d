/* In C89 `inline` is an ordinary identifier. Its reserved spellings are still keywords. */
/* verify: role=parse role=symbols feature=inline */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

static __inline__ int twice(int inline) { return 2 * inline; }
static __inline int inline(void) { return 4; }

int main(void)
{
    CHECK(8, twice(inline()));
    return finish();
}
