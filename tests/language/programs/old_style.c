/* Old-style definitions, implicit int, and implicit function declarations. */
/* verify: role=symbols feature=old-style-functions feature=implicit-declarations */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

static implicit_object = 3;
typedef implicit_type;
static sum(a, b, c) long b; { return a + b + c; }
static double mixed(small, single, half, wide) float single; double wide; char small; unsigned short half;
{
    CHECK(5, sizeof small + sizeof single);
    return small + single + half + wide;
}
static double rounded(value) float value; { float *address = &value; return *address; }
int prototyped(int, double);
int prototyped(small, single) unsigned char small; float single; { return small + single; }
static int adjusted(array, function) register int array[]; int function(); { return function(array[1]); }
static double many(a, b, c, d, e, f, g, h, i, j) float a, b, c, d, e, f, g, h, i, j;
{
    return a + b + c + d + e + f + g + h + i * j;
}
double defined_later();

main()
{
    auto local = 4;
    const constant = 5;
    static int pair[] = {1, 20};
    float single = 0.5;
    CHECK(12, sum(implicit_object, (long)local, constant));
    CHECK(4, sizeof(implicit_type));
    CHECK_FLOAT(65535 - 1 + 0.75, mixed(hide(511), single, -1, 0.25));
    CHECK_FLOAT(0.1F, rounded(0.1));
    CHECK(3, prototyped(257, 2));
    CHECK(-8, undeclared((char)hide(-9)));
    { extern undeclared(); CHECK(21, adjusted(pair, undeclared)); }
    CHECK_FLOAT(12.5, many(1., 1., 1., 1., 1., 1., 1., 1., 9.F, single));
    CHECK_FLOAT(1, defined_later(single));
    CHECK(1, atoi("1"));
    return finish();
}

undeclared(value) { return value + 1; }
double defined_later(double value) { return value * 2; }
