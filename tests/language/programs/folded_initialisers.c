/* 6.4 lets an implementation accept further forms of constant expression. These are gcc's. */
/* verify: role=consteval feature=folded-initialisers */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

#define OFFSET(type, member) ((unsigned long)&((type *)0)->member)

struct record { char tag; double parts[3]; };

static int cells[8];
static int offsets[] = {OFFSET(struct record, tag), OFFSET(struct record, parts[2])};
static long address = 4 + (long)cells + 4;
static long text = (long)"abc" + 1;
static int distance = &cells[7] - &cells[2];
static int is_somewhere = cells != 0;
static int passed_over = 1 || sizeof(hide(1), 2) || cells[0];

static const unsigned char narrow = 300 - 45;
static const float half = 0.5;
static int *const second = &cells[1];
static double product = (narrow + 1) * half;
static int *third = second + 1;

int main(void)
{
    unsigned long automatic[2] = {OFFSET(struct record, parts), (unsigned long)&cells[1]};

    CHECK(0, offsets[0]);
    CHECK(24, offsets[1]);
    CHECK(&cells[2], address);
    CHECK_STRING("bc", (char *)text);
    CHECK(5, distance);
    CHECK(1, is_somewhere);
    CHECK(1, passed_over);
    CHECK_FLOAT(128.0, product);
    CHECK(&cells[2], third);
    CHECK(8, automatic[0]);
    CHECK(&cells[1], automatic[1]);
    return finish();
}
