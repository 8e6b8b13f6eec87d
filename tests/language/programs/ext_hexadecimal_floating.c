/* Hexadecimal floating constants are rounded once, to nearest and ties to even. */
/* verify: role=lex role=typecheck feature=hexadecimal-floating */
#include <float.h>
#include "check.h"

#define SAME(x) x

int main(void)
{
    CHECK_FLOAT(8.0, 0x1p3);
    CHECK_FLOAT(0.5, 0X.8P0);
    CHECK_FLOAT(30.0, 0x1e.p+0);
    CHECK_FLOAT(3.875, SAME(0x1f.p-3f));
    CHECK_FLOAT(0.0, 0x0.0p99999999999999999999999);
    CHECK(4, sizeof 0x1p0f);
    CHECK(8, sizeof 0x1.fp0);
    CHECK(16, sizeof 0x1p0L);

    CHECK_FLOAT(1.0f, 0x1.000001p0f);
    CHECK_FLOAT(1.0f + FLT_EPSILON, 0x1.00000100000000000000000000001p0f);
    CHECK_FLOAT(1.0f + 2 * FLT_EPSILON, 0x1.000003p0f);
    CHECK_FLOAT(1.0L + LDBL_EPSILON, 0x1.0000000000000002p0L);

    CHECK_FLOAT(FLT_MAX, 0x1.fffffep127f);
    CHECK_FLOAT(DBL_MAX, 0x1.fffffffffffff7p1023);
    CHECK_FLOAT(LDBL_MAX, 0xf.fffffffffffffffp16380L);
    CHECK(1, 0x1.fffffffffffff8p1023 > DBL_MAX);
    CHECK(1, 0x1p99999999999999999999999L > LDBL_MAX);
    CHECK_FLOAT(DBL_MIN * DBL_EPSILON, 0x1.1p-1075);
    CHECK_FLOAT(0.0, 0x1p-1075);
    CHECK_FLOAT(LDBL_MIN * LDBL_EPSILON, 0x1p-16445L);
    return finish();
}
