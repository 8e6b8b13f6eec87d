#include "check.h"
#include "packed.h"

int main(void)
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
    return finish();
}
