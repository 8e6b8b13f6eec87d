#include "check.h"
#include "struct_sizes.h"

/* The guard shows a result that is stored wider than its type. */
#define DEFINE(size) \
    static void check##size(void) { \
        struct bytes##size a, b, c; \
        struct { struct bytes##size result; volatile char guard; } out; \
        int i; \
        for (i = 0; i < size; i++) a.at[i] = 200 + i, b.at[i] = 3 * i, c.at[i] = 7 * i + 1; \
        out.guard = 99; \
        out.result = combine##size(a, b, 0, c, 5); \
        for (i = 0; i < size; i++) CHECK((206 + 5 * i) % 256, out.result.at[i]); \
        CHECK(99, out.guard); \
        CHECK(200, a.at[0]); \
    }
EACH_SIZE(DEFINE)

int main(void)
{
#define CALL(size) check##size();
    EACH_SIZE(CALL)
    return finish();
}
