/* long long: its constants, conversions and arithmetic. */
/* verify: role=typecheck feature=long-long */
#include <limits.h>
#include "check.h"

int main(void)
{
    long int long unsigned all = hide(-1);
    CHECK(32, sizeof(long long) + sizeof 1ll + sizeof 1ULL + sizeof 1LLu);
    CHECK(1, all == ULLONG_MAX);
    CHECK(1, -1LL < 1U);
    CHECK(0, -1LL < 1UL);
    CHECK_BINARY(-3, long long, -30000000001, /, 10000000000);
    CHECK_BINARY(15, unsigned long long, -1, >>, 60);
    CHECK_FLOAT_CAST(18446744073709551616.0, double, unsigned long long, -1);
    CHECK_CAST(-5, long long, float, -5.5);
#if 1LL << 40 != 0x10000000000ULL
#error long long constants in a condition
#endif
    return finish();
}
