/* Names that mean something to an assembler are ordinary names in C. */
/* verify: role=emit feature=linkage */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

int rax = 1, byte = 2, mod = 3, and = 4, st[2] = {5, 6}, GOTPCREL = 7;
static int rip = 8, xmm0;
int *offset[] = {&st[1], &mod, &rip};

static int or(int which) { return which ? rax + byte : and + xmm0; }
int not(int value) { return value + GOTPCREL + st[1]; }
int PLT(int value) { return not(value); }
int (*volatile ptr[])(int) = {or, not, PLT};

int main(void)
{
    xmm0 = hide(10);
    CHECK(3, ptr[0](1));
    CHECK(14, ptr[0](0));
    CHECK(14, ptr[1](1));
    CHECK(15, ptr[2](2));
    CHECK(17, *offset[0] + *offset[1] + *offset[2]);
    return finish();
}
