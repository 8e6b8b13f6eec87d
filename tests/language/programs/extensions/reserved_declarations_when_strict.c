/* What is spelt with a reserved name is no extension, even to the strict dialect. */
/* verify: role=symbols role=declarator feature=reserved-spellings */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "../check.h"

struct tight { char kind; int size; } __attribute__((packed, aligned(2)));
__extension__ struct list { int count; int items[]; };

static int restrict(const int *__restrict value) { return *value; }

int main(void)
{
    int typeof = 5;
    __typeof__(typeof) alloca = restrict(&typeof);
    CHECK(5, alloca);
    CHECK(6, sizeof(struct tight));
    CHECK(4, __alignof__(struct list));
    CHECK_STRING("main", __extension__ __func__);
    return finish();
}
