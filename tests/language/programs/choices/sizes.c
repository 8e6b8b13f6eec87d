/* Each scalar type is aligned to its size. */
/* verify: role=declarator feature=sizeof feature=structs */
/* verify: flags="-std=c89 -pedantic-errors" */
#include <stddef.h>
#include "../check.h"

#define CHECK_SIZE(size, type) \
    do { \
        struct padded { char first; type second; }; \
        CHECK(size, sizeof(type)); \
        CHECK(size, offsetof(struct padded, second)); \
    } while (0)

int main(void)
{
    CHECK_SIZE(1, char);
    CHECK_SIZE(2, short);
    CHECK_SIZE(4, int);
    CHECK_SIZE(8, long);
    CHECK_SIZE(8, void *);
    CHECK_SIZE(4, float);
    CHECK_SIZE(8, double);
    CHECK_SIZE(16, long double);
    return finish();
}
