#include "check.h"
#include "special_layouts.h"

static void check_packed(void)
{
    struct misaligned misaligned = { 1, 1000 };
    struct lucky lucky = { 1.5f, 20, 3 };
    struct bits bits = { 2, 0x123456789abcdef, 5 };
    struct shifted shifted = { 1, { 2, { 300 } } };
    struct halfway halfway = { 2, 10 };
    struct loose loose = { 1, 0x100000000 };

    CHECK(1007, bump_misaligned(2, misaligned, 3).value);
    lucky = bump_lucky(lucky, 2);
    CHECK_FLOAT(3.5, lucky.real);
    CHECK(23, lucky.value);
    bits = bump_bits(bits, 1000);
    CHECK(0x123456789abcdf1, bits.wide);
    CHECK(-995, bits.narrow);
    shifted.holder = unwrap(shifted, shifted.holder);
    CHECK(600, shifted.holder.part.inner);
    CHECK_FLOAT(16, bump_halfway(halfway, 3).second);
    CHECK(0x200000001, sum_loose(loose, 2));
}

static void check_exemptions(void)
{
    struct pair pair = { { { 7, 8 }, { 0.5f, 9 } } };
    struct whole whole = { 1, { 4000 } };
    struct partial partial = { 1, { 300 } };
    struct chosen chosen = { 1, { 20 } };

    CHECK_FLOAT(4321.5, gather(pair, whole, partial, chosen, 1).items[1].real);
}

static void check_aligned(void)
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
}

static void check_flexible(void)
{
    struct mixed mixed = { 0.5, 3 };
    struct wide wide = { 7 };

    CHECK_FLOAT(5, double_reals(table, 3).scale);
    CHECK_FLOAT(6.5, bump_mixed(mixed, 2).real);
    CHECK(15, count_wide(1, wide, 2));
    CHECK(30, table.rest[2]);
}

int main(void)
{
    check_packed();
    check_exemptions();
    check_aligned();
    check_flexible();
    return finish();
}
