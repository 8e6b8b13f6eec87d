/* __builtin_expect is its first argument as a long, and is constant if that is. */
/* verify: role=typecheck feature=builtin-expect flags="-std=c89 -pedantic-errors" */
#include "../check.h"

#define unlikely(x) __builtin_expect(!!(x), 0)

static long folded = __builtin_expect(6 * 7, 1);

int main(void)
{
    int i = 0, j = 0;

    CHECK(42, folded);
    CHECK(sizeof(long), sizeof __builtin_expect('a', 0));
    CHECK(1L << 40, __builtin_expect(hide_long(1L << 40), 0));
    CHECK(0, __builtin_expect(hide_double(0.5), 1) ? 1 : 0);
    CHECK(0, __builtin_expect(i++, j++));
    CHECK(11, i * 10 + j);
    while (unlikely(i < 5 && j))
        i++;
    CHECK(5, i);
    switch (i) {
    case __builtin_expect(5, 0): break;
    default: CHECK(0, 1);
    }
    return finish();
}
