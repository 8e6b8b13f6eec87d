#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include "check.h"
#include "dynamic_frames.h"

static struct { char tag; struct wide wide; } __attribute__((packed)) unaligned = {
    0, {{8, 0, 0, 0, 9}}
};
static jmp_buf back;

static long damage_here(long a, long b, long c, long d, long e, long f, long g, struct wide wide,
                        long h)
{
    return DAMAGE(wide);
}

static long variadic_here(int count, ...) VARIADIC_BODY

/* A block outlives a longjmp to a later setjmp, and what was taken since is given back. */
static int survives_longjmp(int size)
{
    char *volatile block = memset(__builtin_alloca(size), 5, size);
    volatile int turns = 0;
    setjmp(back);
    memset(__builtin_alloca(100 * size), 6, 100 * size);
    if (++turns < 1000)
        longjmp(back, 1);
    return block[0] + block[size - 1];
}

/* A leaf, whose locals would otherwise be in the red zone. */
static int leaf(int size)
{
    volatile int before = 1, *block = __builtin_alloca(size * sizeof(int)), i;
    for (i = 0; i < size; i++)
        block[i] = 20;
    return before + block[0] + block[size - 1];
}

/* The block must still be there during the last call. */
static long last_call(int size)
{
    return strlen(strcpy(__builtin_alloca(size), "seven.."));
}

int main(void)
{
    struct wide wide = {{8, 0, 0, 0, 9}};
    CHECK(0, damage(1, 2, 3, 4, 5, 6, 7, wide, 10));
    CHECK(0, damage(1, 2, 3, 4, 5, 6, 7, unaligned.wide, 10));
    CHECK(0, variadic_damage(6, 1L, 2L, 3L, 4L, 5L, 6L, wide, 0.5));
    CHECK(0, grow(1, 2, 3, 4, 5, 6, 7, wide, 10, damage_here, variadic_here));
    CHECK(10, survives_longjmp(hide(333)));
    CHECK(41, leaf(hide(40)));
    CHECK(7, last_call(hide(8)));
    return finish();
}
