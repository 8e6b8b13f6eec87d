/* NaNs, infinities and negative zero: the identities that an optimiser must not assume. */
/* verify: role=isel feature=floating-arithmetic feature=optimisation */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

#define DEFINE_CHECKS(name, type) \
    static void name(type zero) { \
        type nan = zero / zero, one = zero + 1, infinity = one / zero; \
        int taken = 0; \
        CHECK(0, (nan < one) + (nan <= one) + (nan > one) + (nan >= one) + (nan == nan)); \
        CHECK(1, nan != nan); \
        CHECK(0, !nan); \
        if (nan < one) taken |= 1; \
        if (nan <= one) taken |= 2; \
        if (nan == nan) taken |= 4; \
        if (!(nan > one)) taken |= 8; \
        if (!(nan >= one)) taken |= 16; \
        if (nan != one) taken |= 32; \
        if (nan) taken |= 64; \
        CHECK(120, taken); \
        CHECK(1, (nan < one ? nan : one) == one); \
        CHECK(0, infinity - infinity == 0); \
        CHECK(0, nan * 0 == 0); \
        CHECK(1, -zero == zero); \
        CHECK(1, one / -zero < 0); \
        CHECK(1, one / (0 - zero) > 0); \
        CHECK(1, one / (-zero + 0) > 0); \
        CHECK(1, one / (-one * 0) < 0); \
    }
DEFINE_CHECKS(check_single, float)
DEFINE_CHECKS(check_double, double)
DEFINE_CHECKS(check_extended, long double)
static double negative_zero = -0.0;

int main(void)
{
    check_single(hide(0));
    check_double(hide(0));
    check_extended(hide(0));
    check_single(0);
    check_double(0);
    check_extended(0);
    CHECK(1, 1 / negative_zero < 0);
    CHECK(1, 1 / hide_double(0.0) > 1 / hide_double(-0.0));
    CHECK(1, 1 / (hide(1) ? -0.0 : 0.0) < 0);
    return finish();
}
