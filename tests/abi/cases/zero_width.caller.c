#include "check.h"
#include "zero_width.h"

int main(void)
{
    union marked marked = { 10 };
    union leading leading = { 14 };
    struct plain plain = { 1, 2 };
    struct around around = { 30, { 4 } };
    CHECK(5, (int)halve_marked(marked).real);
    CHECK(7, (int)halve_leading(leading).real);
    CHECK(2, (int)swap_plain(plain).real);
    CHECK(34, (int)sum_around(around));
    return finish();
}
