/* A loop that measures a string does not become a call of the unit's own strlen. */
/* verify: role=pass feature=optimisation */
#include "../check.h"

__attribute__((noinline)) static int strlen(const char *text)
{
    int length = 0;
    while (text[length])
        length++;
    return length + 100;
}

int main(void)
{
    CHECK(102, strlen("abc" + hide(1)));
    return finish();
}
