/* The forms of #include, and headers that are read more than once. */
#include "check.h"
#include "guarded.h"
#include <guarded.h>
#include "include/guarded.h"
#define QUOTE(name) #name
#define ANGLED <sibling.h>
#include ANGLED

static int readings = 0
#include "repeated.h"
#include QUOTE(repeated.h)
    ;

int main(void)
{
    CHECK(17, __LINE__);
    CHECK(1, guarded);
    CHECK(10, SIBLING);
    CHECK(112, readings);
    {
#undef GUARDED_H
#include "guarded.h"
        guarded++;
    }
    CHECK(1, guarded);
    return finish();
}

/* verify: role=preprocess feature=includes */
/* verify: flags="-std=c89 -pedantic-errors -Iinclude" */
