#include "check.h"
#include "aligned.h"

int main(void)
{
    struct padded one = { 1 }, ten = { 10 };
    struct padded_real real = { 1.5 };
    struct spread spread = { 3, 4 };
    struct line line = { 1000 };
    by_typedef three = { { 100, 200, 300 } };

    CHECK(21, add_padded(one, 2, ten).value);
    CHECK_FLOAT(7, scale(real, 4, 1).value);
    CHECK(3, swap_spread(spread).second);
    CHECK(99, spilled(1, 2, 3, 4, 5, 6, 7, ten, 8));
    CHECK(1600, add_lines(three, three, line, three).value);
    CHECK(2616, sum_variable(2, one, three, line, 2, ten, three, line, 3));
    CHECK(0, hide_long((long)&page) % 4096);
    return finish();
}
