/* A program may define `__attribute__` away, even after the C library's headers have done so. */
/* verify: role=preprocess feature=macros */
/* verify: flags="-std=c89 -pedantic-errors" */
#include <stdlib.h>
#include "check.h"

#ifndef __GNUC__
#define __attribute__(attributes)
#endif

static int seven(void) __attribute__((unused));
static int seven(void) { return 7; }

int main(void)
{
    CHECK(7, seven());
    return finish();
}
