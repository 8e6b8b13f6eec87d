/* At file scope, a declaration may have no specifiers, and a semicolon may stand alone. */
/* verify: role=parse role=normalize feature=bare-declarations */
#include "check.h"

count = 3, *place = &count, pair[2] = {4, 5};
twice();
;

struct spaced { ; int first;; int second; };

int twice(int value) { return 2 * value; };

int main(void)
{
    CHECK(sizeof(int), sizeof count);
    CHECK(6, twice(*place));
    CHECK(5, pair[1]);
    CHECK(2 * sizeof(int), sizeof(struct spaced));
    return finish();
}
