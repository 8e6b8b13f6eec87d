#include "check.h"
#include "flexible.h"

int main(void)
{
    struct mixed mixed = { 0.5, 3 };
    struct wide wide = { 7 };

    CHECK_FLOAT(5, double_reals(table, 3).scale);
    CHECK_FLOAT(6.5, bump_mixed(mixed, 2).real);
    CHECK(15, count_wide(1, wide, 2));
    CHECK(30, table.rest[2]);
    return finish();
}
