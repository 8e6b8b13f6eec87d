/* A label may stand before a declaration, or at the end of a block. */
/* verify: role=parse role=normalize feature=bare-labels */
#include "check.h"

typedef int number;

static int classify(int n)
{
    switch (n) {
    case 1:
    case 2:
        number doubled = 2 * n;
        return doubled;
    case 3:
        doubled = 7;
        return doubled;
    case 4:
    default:
    }
    return -1;
}

int main(void)
{
    int turns = 0, sum = 0;

again:
number:
    int fresh = 10 * turns;
    sum += ++fresh;
    if (++turns == 1)
        goto again;
    if (turns == 2)
        goto number;
    CHECK(33, sum);

    for (turns = sum = 0; turns < 4; turns++) {
        if (turns % 2)
            goto next;
        sum += turns;
    next:
    }
    CHECK(2, sum);
    CHECK(4, classify(2));
    CHECK(7, classify(3));
    CHECK(-1, classify(4));
    CHECK(-1, classify(5));
    return finish();
}
