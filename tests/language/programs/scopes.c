/* Block scope, name spaces, tags and enumerations. */
/* verify: role=symbols feature=scopes feature=enums */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

int name = 1;
struct name { int name; };
enum colour { RED, GREEN = 5, BLUE, DARK = -2, DARKER, LARGEST = 2147483647 };
enum positive { FIRST, SECOND };
struct outer { struct inner { char bytes[3]; } member; enum { NESTED = 9 } kind; };
static int counter(void) { static int count = 10; return count++; }
static int other_counter(void) { static int count; { static int count = 5; count++; } return ++count; }

int main(void)
{
    enum colour colour = DARK;
    enum positive positive = hide(-1);
    int name = 2;
    { int name = 3; CHECK(3, name); { extern int name; CHECK(1, name); } }
    goto name;
name:
    CHECK(2, name);
    { struct name { char bytes[9]; }; CHECK(9, sizeof(struct name)); }
    { struct name; struct link { struct name *to; } link; struct name { long wide; }; CHECK(8, sizeof *link.to); }
    { union name { short half; } object; CHECK(2, sizeof object); }
    CHECK(4, sizeof(struct name));
    CHECK(12, sizeof(struct inner) + NESTED);
    CHECK(5, BLUE + DARKER);
    CHECK(1, colour < 0);
    CHECK(1, positive > 0); /* With no negative member, the type is unsigned int. */
    CHECK(1, FIRST - 1 < 0);
    CHECK(4, sizeof colour);
    { enum { RED = RED + 3 }; CHECK(3, RED); }
    { void *self = &self; CHECK(1, self == &self); }
    CHECK(10, counter());
    CHECK(1, other_counter());
    CHECK(11, counter());
    return finish();
}
