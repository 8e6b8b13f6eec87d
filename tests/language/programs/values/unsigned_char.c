/* With -funsigned-char, plain char has no sign: in objects, constants, strings and bit-fields. */
/* verify: role=typecheck role=irgen feature=character-constants flags="-funsigned-char" */
#include <limits.h>
#include "../check.h"

#if '\377' != 255 || '\377a' != 0xff61 || CHAR_MIN != 0
#error the preprocessor takes char to be signed
#endif

static int read_early = "\377"[0];
static char table[] = {"\200\377"};
static struct { char text[3]; } edited = {"\376\375", .text[0] = 1};

static char gives(int n) { return n; }

int main(void)
{
    char c = hide(200);

    CHECK(255, '\377');
    CHECK(0xff61, '\377a');
    CHECK(255, CHAR_MAX);
    CHECK(255, read_early);
    CHECK(255, "a\377"[hide(1)]);
    CHECK(128, table[0]);
    CHECK(253, edited.text[1]);
    CHECK(200, c);
    CHECK(255, gives(hide(-1)));
    CHECK(100, c >> 1);
    CHECK(-56, (signed char)c);
    CHECK_CAST(255, char, int, -1);
    CHECK_CAST(200, char, double, 200.5);
    return finish();
}
