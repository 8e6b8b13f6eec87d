#include "check.h"
#include "frames.h"

static unsigned long scramble(unsigned long seed) { return seed * 6364136223846793005UL + 1; }
static unsigned long busy_here(unsigned long seed, unsigned long (*callback)(unsigned long)) BUSY_BODY
static unsigned long via_here(unsigned long seed) { return busy_here(seed, scramble); }
static unsigned long via_there(unsigned long seed) { return busy(seed, scramble); }
static struct big scale(struct big big, float factor) { big.values[2] *= factor; return big; }

static int misalignment_here(int count, ...)
{
    long double local = count;
    return hide_long((long)&local) % 16;
}

int main(void)
{
    struct big big = {{1, 2, 7}};
    unsigned long expected = busy_here(hide(1), via_here);
    CHECK(expected, busy_here(hide(1), via_there));
    CHECK(expected, busy(1, via_here));
    CHECK(expected, busy(1, via_there));
    CHECK(0, misalignment(0));
    CHECK(0, misalignment(6, 1, 2, 3, 4, 5, 6));
    CHECK(0, misalignment(7, 1, 2, 3, 4, 5, 6, misalignment(6, 1, 2, 3, 4, 5, 6)));
    CHECK(0, misalignment(0, big));
    CHECK(0, misalignment_in_callback(misalignment_here));
    big = transform(scale, big);
    CHECK(45, big.values[0] + big.values[1] + big.values[2]);
    return finish();
}
