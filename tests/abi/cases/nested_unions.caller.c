#include <stdio.h>

#include "nested_unions.h"

#define TRY(name) \
    { \
        union name value; \
        value.words[0] = 11; \
        value.words[1] = 20; \
        value = add_to_##name(value, 2); \
        if (value.words[0] != 11 || value.words[1] != 22) \
            puts(#name " is wrong"); \
    }

int main(void)
{
    EACH_UNION(TRY)
    puts("ok");
    return 0;
}
