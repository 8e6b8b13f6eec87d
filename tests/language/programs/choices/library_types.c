/* A redeclaration is accepted only if its type is the same. */
/* verify: role=symbols feature=library feature=typedefs */
/* verify: flags="-std=c89 -pedantic-errors" */
#include <stddef.h>
#include "../check.h"

extern size_t size;
unsigned long size = sizeof(char);
extern ptrdiff_t distance;
long distance = -1;
extern wchar_t wide;
int wide = L'a';

int main(void)
{
    CHECK(1, size - 2 > 0);
    CHECK(8, sizeof(&size - &size));
    CHECK(1, distance < 0);
    CHECK(sizeof wide, sizeof L'a');
    return finish();
}
