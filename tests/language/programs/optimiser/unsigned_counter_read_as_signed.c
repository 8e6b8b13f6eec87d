/* An unsigned counter that is kept in 64 bits still turns negative when read as an int. */
/* verify: role=pass feature=optimisation feature=loops */
#include "../check.h"

#define START 0x7ffffffeU

static long sum(const int *values, unsigned end)
{
    long total = 0;
    unsigned count;
    for (count = START; count < end; count++)
        total = total * 2 + values[(unsigned long)count - START] + (int)count;
    return total;
}

int main(void)
{
    static int values[] = {1, 2, 3, 4};
    long (*volatile call)(const int *, unsigned) = sum;
    CHECK(19327352839L, call(values, START + 4));
    return finish();
}
