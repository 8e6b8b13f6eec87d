/* The integer type of an enumeration follows from its values. */
/* verify: role=symbols feature=enums */
#include "../check.h"

enum natural { ONE = 1 };
enum negative { MINUS_ONE = -1 };
enum wide { HUGE_VALUE = 0x100000000 };

int main(void)
{
    CHECK(4, sizeof(enum natural));
    CHECK(1, (enum natural)hide(-1) > 0);
    CHECK(4, sizeof(enum negative));
    CHECK(1, (enum negative)hide(-1) < 0);
    CHECK(8, sizeof(enum wide));
    return finish();
}
