/* Loads, stores and calls that look redundant and are not. */
/* verify: role=irgen feature=optimisation */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

static int global, *escaped;
static int bump(void) { return ++global; }
static void poke(void) { *escaped += 1; }
static void (*volatile opaque_poke)(void) = poke;

int main(void)
{
    int local = 1, before, i, array[4] = {0, 1, 2, 3}, index = hide(2), *either;
    unsigned word = hide(-1);
    before = global; bump(); bump();
    CHECK(2, global - before);
    escaped = &local; local = 5; opaque_poke(); before = local; local = 0;
    CHECK(6, before);
    array[2] = 7; array[index] = 8;
    CHECK(8, array[2]);
    either = index ? &local : &global; local = 1; *either = 2;
    CHECK(2, local);
    for (i = 0; i < 4; i++) array[i] += array[index];
    CHECK(19, array[3]);
    before = array[0]; if (index) array[0] = -1;
    CHECK(9, before - array[0]);
    before = global; global = 50; global += before;
    CHECK(52, global);
    local = -1; ((char *)&local)[1] = 0;
    CHECK(-65281, local);
    CHECK(0, word + 1 > word);
    CHECK(0x7fffffff, word * 2 / 2);
    CHECK(0xffffff, word << 8 >> 8);
    CHECK(0x100000000, (word + 1UL) - (word + 1U));
    CHECK(0x80000000, (long)(word >> 1) - ((int)word >> 1));
    CHECK(4, (index - 0) - (0 - index));
    return finish();
}
