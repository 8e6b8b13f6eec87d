/* Tentative definitions, and internal and external linkage across two units. */
/* verify: role=symbols role=link feature=linkage */
/* verify: flags="-std=c89 -pedantic-errors linkage.other.c" */
#include "check.h"

int tentative;
int tentative;
int later;
int later = 7;
int one_element[];
struct completed_later late_object;
struct completed_later { long a, b; };
static int private_object;
extern int private_object;
static int private_object = 1;
static int private_function(void);
int private_function(void) { return 10; }
extern int initialised = 4;
extern int shared[], declared_but_unused;
extern const char greeting[];
int other_sum(void);
/* Names that an assembler could mistake for its own. */
int rax = 1, rip = 2;
static int xmm0(void) { return 3; }

int main(void)
{
    CHECK(0, tentative + one_element[0] + late_object.b);
    CHECK(11, private_object + private_function());
    tentative = 100;
    one_element[0] = 1000;
    CHECK(1133, other_sum());
    CHECK(6, shared[1]);
    CHECK_STRING("hello", greeting);
    { extern long block_scope; CHECK(-1, block_scope); }
    CHECK(6, rax + rip + xmm0());
    return finish();
}
