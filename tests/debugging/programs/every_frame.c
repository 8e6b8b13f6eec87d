/* One function for each shape of frame and each way of leaving one. */
#include <alloca.h>
#include <stdarg.h>

struct wide { long values[4]; } __attribute__((aligned(32)));

static long plain(long n) { return n + 1; }
static long (*volatile call)(long) = plain;

static long red_zone(long n) { volatile long cells[4]; cells[n & 3] = n; return cells[n & 3]; }

static long early_exit(long n)
{
    long a, b, c, d, e, f;
    if (n == 0)
        return call(7) + 1;
    a = call(n), b = call(a), c = call(b), d = call(c), e = call(d), f = call(e);
    if (n == 1)
        return a * b + c * d + e * f;
    return call(a + b + c + d + e + f + call(n));
}

static long growing(long n)
{
    long sum = call(n);
    while (n-- > 0) {
        volatile char *bytes = alloca(100 * n + 1);
        bytes[0] = 1;
        if (call(n) == 2)
            return sum;
        sum += bytes[0];
    }
    return call(sum);
}

static long realigned(long n)
{
    volatile long cell __attribute__((aligned(128))) = call(n);
    return cell + n * call((long)&cell);
}

static long variadic(int count, ...)
{
    va_list list;
    struct wide wide;
    va_start(list, count);
    wide = va_arg(list, struct wide);
    va_end(list);
    return wide.values[0];
}

static long growing_and_realigned(long n)
{
    struct wide wide = {{0}};
    wide.values[0] = (long)alloca(n);
    return variadic(1, wide) + n * call(n);
}

static long (*volatile shapes[])(long) = {
    red_zone, early_exit, growing, realigned, growing_and_realigned
};

void run_every_frame(void)
{
    int shape, n;
    for (shape = 0; shape < 5; shape++)
        for (n = 0; n < 3; n++)
            shapes[shape](n);
}
