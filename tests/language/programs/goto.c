/* Jumps into and out of blocks, and loops with more than one entry. */
/* verify: role=irgen role=cfg feature=goto */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

static int irreducible(int start, int count)
{
    int a = 1, b = 2;
    if (start) goto second;
first:
    a += b;
    if (--count == 0) goto done;
second:
    b += a;
    if (--count != 0) goto first;
done:
    return a * 100 + b;
}

static int into_loop(int i)
{
    int total = 0;
    goto inside;
    for (i = 0; i < 5; i++) { total += 10; inside: total++; }
    return total;
}

static int into_branch(int which)
{
    if (which) goto dead;
    if (0) { int local; dead: local = which; return local * 2; }
    return -1;
unreachable:
    goto unreachable;
}

static int to_entry(int n) { again: if (n > 9) { n /= 10; goto again; } return n; }

int main(void)
{
    int i, j;
    CHECK(813, irreducible(hide(0), hide(4)));
    CHECK(1107, irreducible(hide(1), hide(4)));
    CHECK(403, irreducible(1, 2));
    CHECK(12, into_loop(hide(3)));
    CHECK(8, into_branch(hide(4)));
    CHECK(-1, into_branch(0));
    CHECK(7, to_entry(hide(7654)));
    for (i = 0; i < 9; i++) for (j = 0; j < 9; j++) if (i * j == hide(12)) goto found;
found: also:
    CHECK(26, i * 10 + j);
    goto block;
    { static int kept = 5; block: CHECK(5, kept); }
    return finish();
}
