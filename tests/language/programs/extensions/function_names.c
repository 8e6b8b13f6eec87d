/* `__func__` is one constant array for each function. */
/* verify: role=symbols feature=func */
#include "../check.h"

static const char *name(void) { return __func__; }
static inline const char *inlined(void) { return __FUNCTION__; }
static int size_only(void) { return sizeof __func__; }

static const char *old_style(skip)
int skip;
{
    static const char *const tail = __PRETTY_FUNCTION__ + 3;
    return tail + skip;
}

int main(void)
{
    const char *outer = __func__;
    const char (*whole)[5] = &__func__;
    {
        CHECK(1, outer == __func__);
    }
    CHECK_STRING("main", *whole);
    CHECK_STRING("main", ({ __func__; }));
    CHECK_STRING("name", name());
    CHECK(1, name() == name());
    CHECK_STRING("inlined", inlined());
    CHECK_STRING("style", old_style(1));
    CHECK(10, size_only());
    return finish();
}
