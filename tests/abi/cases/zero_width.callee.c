#include "zero_width.h"

union marked halve_marked(union marked given) { given.real /= 2; return given; }
union leading halve_leading(union leading given) { given.real /= 2; return given; }
double sum_around(struct around given) { return given.first + given.inner.real; }

struct plain swap_plain(struct plain given)
{
    struct plain swapped;
    swapped.real = given.other;
    swapped.other = given.real;
    return swapped;
}
