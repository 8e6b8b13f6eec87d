/* Loops, break, continue and the dangling else. */
/* verify: role=irgen role=cfg feature=loops feature=selection */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

int main(void)
{
    int i, j, total, zero = hide(0), *null = (int *)hide_long(0);
    unsigned char byte;
    for (total = i = 0; i < hide(10); i++) { if (i % 2) continue; total += i; }
    CHECK(20, total);
    for (total = i = 0; ; i++) { for (j = 0; ; j++) { if (j == i) break; total++; } if (i == 4) break; }
    CHECK(10, total);
    i = 0; do { if (++i < 9) continue; i = 100; } while (i < 3);
    CHECK(3, i);
    i = hide(3); while (i--) ;
    CHECK(-1, i);
    do i = 7; while (0);
    CHECK(7, i);
    if (zero) if (i) i = 1; else i = 2;
    CHECK(7, i);
    if (i) if (zero) i = 1; else i = 2;
    CHECK(2, i);
    for (total = 0, byte = 250; byte != 4; byte++) total++;
    CHECK(10, total);
    /* These are invariant, but would trap if they were moved out of their loops. */
    for (i = 0; i < zero; i++) total += 100 / zero + *null;
    for (i = 0; i < 5; i++) if (zero) total += 100 % zero + *null;
    CHECK(10, total);
    return finish();
}
