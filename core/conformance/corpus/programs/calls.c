/* The calling convention, held to code that c89 did not write. */
/* verify: flags="peer.s" */
#include <stdarg.h>

int printf(const char *, ...);
int vprintf(const char *, va_list);

struct mixed { double real; int whole; };
struct floats { float x, y, z; };
struct large { long a, b, c; };

long peer_spread(long, long, long, long, long, long, long, long);
struct mixed peer_mixed(struct mixed);
struct large peer_large(struct large);
int peer_misalignment(void);
long peer_guard(long (*)(long));

volatile int one = 1;

static double many(char a, float b, short c, double d, long e, int f, unsigned char g, int h,
                   long i, double j, int k)
{
    return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i + 10 * j + 11 * k;
}

static struct floats turned(struct floats in)
{
    struct floats out;
    out.x = in.y, out.y = in.z, out.z = in.x;
    return out;
}

static int old_style(c, f) char c; float f; { return c + (int)f; }

static long double total(int pairs, ...)
{
    va_list list;
    long double sum = 0;
    va_start(list, pairs);
    while (pairs--) {
        sum += va_arg(list, int);
        sum *= va_arg(list, double);
    }
    sum += va_arg(list, long double);
    sum += va_arg(list, struct mixed).whole;
    va_end(list);
    return sum;
}

static void say(const char *format, ...)
{
    va_list list;
    va_start(list, format);
    vprintf(format, list);
    va_end(list);
}

static long busy(long n)
{
    long a = n * one, b = a + one, c = b * b, d = c - one, e = d ^ a, f = e + one;
    long g = peer_misalignment();
    return a + b * g + c + peer_spread(a, b, c, d, e, f, g, n) + d + e + f;
}

int main(void)
{
    struct mixed m = {1.5, 20};
    struct floats f = {1, 2, 3};
    struct large l = {4, 5, 6}, back;
    printf("%ld\n", peer_spread(1, 2, 3, 4, 5, 6, 70, 800));
    m = peer_mixed(m);
    printf("%g %d\n", m.real, m.whole);
    back = peer_large(l);
    printf("%ld %ld %ld %ld\n", back.a, back.b, back.c, l.a);
    printf("%d %ld\n", peer_misalignment(), peer_guard(busy));
    printf("%g\n", many(-one, 2.5f, -3, 4.25, 5, 6, 200, 8, 9, 0.5, 11));
    f = turned(turned(f));
    printf("%g %g %g %d\n", f.x, f.y, f.z, old_style(300, 2.5));
    printf("%.2Lf\n", total(6, 1, 2., 3, .5, 5, 2., 7, 1., 9, 2., 11, .25, 0.125L, m));
    say("%d %s %.1f %c %ld %d %d\n", one, "two", 3.0, '4', 5L, 6, 7);
    return 0;
}
