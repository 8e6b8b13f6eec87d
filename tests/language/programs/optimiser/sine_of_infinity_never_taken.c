/* A call that the program never makes cannot set errno, though it is the same in every turn. */
/* verify: role=pass feature=optimisation feature=calls */
#include <errno.h>
#include <math.h>

#include "../check.h"

static double sum(double angle, const int *is_wanted, int count)
{
    double total = 0;
    int index;
    for (index = 0; index < count; index++)
        if (is_wanted[index])
            total += sin(angle) + cos(angle) + tan(angle);
    return total;
}

int main(void)
{
    static int is_wanted[4];
    double (*volatile call)(double, const int *, int) = sum;
    errno = 0;
    CHECK(0, call(HUGE_VAL, is_wanted, 4) != 0);
    CHECK(0, errno);
    return finish();
}
