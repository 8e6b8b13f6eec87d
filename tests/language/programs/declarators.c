/* Nested declarators, function pointers and compatible redeclarations. */
/* verify: role=parse role=declarator feature=declarators feature=function-pointers */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

typedef int unary(int);
static unary twice, negate;
static int twice(int value) { return 2 * value; }
static int (negate)(register const int value) { return -value; }
static int (*choose(int which))(int) { return which ? twice : &negate; }
static int (*(*chooser)(int))(int) = choose;
static unary *const table[] = {twice, negate};
extern int numbers[];
int numbers[3] = {1, 2, 3};
extern int numbers[];
static int (*whole(void))[3] { return &numbers; }
static int apply(int (int), int);
static int apply(int function(int), int value) { return function(value); }
static int parameter_size(char array[100]) { return sizeof array; }
long static const unsigned shuffled = 5;
int typedef late_typedef;

int main(void)
{
    late_typedef ((plain)) = 4, *(pointers[2]), (*const fixed) = &plain;
    int (*unprototyped)() = twice;
    auto int one = 1, two = one + 1;
    pointers[1] = fixed;
    CHECK(4, *pointers[1]);
    CHECK(6, choose(hide(1))(3));
    CHECK(-3, (*(*chooser)(0))(3));
    CHECK(-8, (***table[hide(1)])(8));
    CHECK(12, sizeof numbers);
    CHECK(3, (*whole())[2]);
    CHECK(10, apply(twice, shuffled));
    CHECK(4, unprototyped(two));
    CHECK(8, parameter_size(0));
    CHECK(1, table[0] == twice && table[1] != twice);
    return finish();
}
