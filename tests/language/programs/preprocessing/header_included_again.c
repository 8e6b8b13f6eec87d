/* <assert.h> is read afresh each time, also by a name that macros put together. */
/* verify: role=preprocess feature=includes feature=macros */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

#define NDEBUG
#include <assert.h>
static int quiet(int n) { assert(++n); return n; }

#undef NDEBUG
#define HEADER(name) <name.h>
#include HEADER(assert)
static int checked(int n) { assert(++n); return n; }

int main(void)
{
    printf("%d %d\n", quiet(1), checked(1));
    return 0;
}
