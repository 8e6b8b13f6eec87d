/* Under `__extension__`, the strict dialect takes what it would otherwise refuse. */
/* verify: role=normalize feature=reserved-spellings flags="-std=c89 -pedantic-errors" */
#include "check.h"

__extension__ typedef long long wide;
__extension__ static int table[] = { [2] = 5 };
struct pair { __extension__ union { int i; char c; }; __extension__ long long l; };

/* Here these are ordinary names. */
static int restrict = 1, typeof = 2;

int main(void)
{
    wide big = __extension__ 1LL << 40;

    CHECK(2, big >> 39);
    CHECK(16, sizeof(struct pair));
    CHECK(8, __extension__ ({ int sum = restrict + typeof; sum + table[2]; }));
    return finish();
}
