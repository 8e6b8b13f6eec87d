#include <stdarg.h>
#include <string.h>
#include "dynamic_frames.h"

long damage(long a, long b, long c, long d, long e, long f, long g, struct wide wide, long h)
{
    return DAMAGE(wide);
}

long variadic_damage(int count, ...) VARIADIC_BODY

long grow(long a, long b, long c, long d, long e, long f, long g, struct wide wide, long h,
          long (*fixed)(long, long, long, long, long, long, long, struct wide, long),
          long (*variadic)(int, ...))
{
    char page[3] __attribute__((aligned(4096))) = "ab";
    char *blocks[20];
    long i, j, sum = 0;
    for (i = 0; i < 20; i++) {
        blocks[i] = memset(__builtin_alloca(i * 7), i, i * 7);
        sum += misalignment(blocks[i], 16) + fixed(a, b, c, d, e, f, g, wide, h);
        sum += variadic(7, a, b, c, d, e, f, g, wide, 0.5) + variadic(0, wide, 0.5);
    }
    for (i = 0; i < 20; i++)
        for (j = 0; j < i * 7; j++)
            sum += blocks[i][j] != i;
    return sum + misalignment(page, 4096) + (page[1] != 'b') + DAMAGE(wide);
}
