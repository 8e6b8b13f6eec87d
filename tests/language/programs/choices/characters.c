/* The character sets, and constants of several characters. */
/* verify: role=normalize feature=character-constants feature=wide-characters */
/* verify: flags="-std=c89 -pedantic-errors" */
#include <limits.h>
#include "../check.h"

int main(void)
{
    CHECK(8, CHAR_BIT);
    CHECK(65, 'A');
    CHECK_STRING("\303\251", "é");
    CHECK(0xe9, L'é');
    CHECK(0x20ac, L"€"[0]);
    CHECK(0x6162, 'ab');
    return finish();
}
