#ifdef HAVE_CONFIG_H
#include "config.h"
#endif

#include <stdio.h>

#include "tally.h"

int main(void)
{
    tally_add(3);
    tally_add(4);
    printf("%d values, norm %g, long %d\n", tally_count, tally_norm(), SIZEOF_LONG);
    return 0;
}
