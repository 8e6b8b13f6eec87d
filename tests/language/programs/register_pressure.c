/* More live values than registers, in both classes, across calls, shifts and divisions.
   Each computation is repeated in volatile memory, where no allocator has a say. */
/* verify: role=regalloc feature=register-pressure */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

#define EACH(step) \
    step(a, b) step(b, c) step(c, d) step(d, e) step(e, f) step(f, g) step(g, h) step(h, i) step(i, j) \
    step(j, k) step(k, l) step(l, m) step(m, n) step(n, o) step(o, p) step(p, q) step(q, r) step(r, a)
#define DECLARE(name, next) unsigned long name = seed++; double name##_real = seed * 0.5;
#define DECLARE_VOLATILE(name, next) volatile unsigned long name = seed++; volatile double name##_real = seed * 0.5;
#define MIX(name, next) name += (next << (name & 7)) + name / (next | 1); name##_real -= next##_real * 0.25;
#define SHIFT_DOWN(name, next) name = next; name##_real = next##_real;
#define FOLD(name, next) hash = hash * 31 + name + (long)(name##_real * 64);
#define BODY(declare) { \
        unsigned long hash = 0; \
        EACH(declare) \
        while (rounds--) { \
            EACH(MIX) \
            if (rounds & 1) a_real += opaque(a & 15); else { EACH(SHIFT_DOWN) } \
        } \
        EACH(FOLD) \
        return hash; \
    }

static double (*volatile opaque)(double) = hide_double;
static unsigned long in_registers(unsigned long seed, int rounds) BODY(DECLARE)
static unsigned long in_memory(unsigned long seed, int rounds) BODY(DECLARE_VOLATILE)

int main(void)
{
    CHECK(in_memory(1, 0), in_registers(hide(1), hide(0)));
    CHECK(in_memory(3, 1), in_registers(hide(3), hide(1)));
    CHECK(in_memory(5, 12), in_registers(hide(5), hide(12)));
    return finish();
}
