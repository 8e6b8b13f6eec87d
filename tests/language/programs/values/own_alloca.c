/* A program that defines a function named alloca gets its own. */
/* verify: role=symbols feature=alloca flags="-std=c89 -pedantic-errors" */
#include "../check.h"

static int alloca(int n) { return n + 1; }

int main(void)
{
    CHECK(4, alloca(3));
    return finish();
}
