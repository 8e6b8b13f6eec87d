/* `inline`, by the rules of C99 6.7.4. The C library's headers try to define `__inline` away. */
/* verify: role=symbols feature=inline */
/* verify: flags="ext_inline.other.c" */
#include <stdlib.h>
#include "check.h"
#include "ext_inline.h"

int declared_before(void), said_extern(void), declared_after(void), other_calls(void);
int (*other_address(void))(int);
int never_defined_anywhere(void);

int __inline__ static inline anywhere_among_specifiers(void) { return 3; }
static inline int unused(void) { return never_defined_anywhere(); }

static int (*initialised)(int) = shared;

int main(void)
{
    CHECK(5, shared(4));
    CHECK(120, never_external(5));
    CHECK(5, reserved_spelling());
    CHECK(3, anywhere_among_specifiers());
    CHECK(1, counter());
    CHECK(14, other_calls());
    CHECK(2, counter());
    CHECK(789, declared_before() * 100 + said_extern() * 10 + declared_after());
    CHECK(1, shared == other_address());
    CHECK(1, initialised == other_address());
    CHECK(3, initialised(2));
    return finish();
}
