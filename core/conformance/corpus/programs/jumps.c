/* setjmp and longjmp. */
#include <setjmp.h>

int printf(const char *, ...);

static jmp_buf outer, inner;
volatile long five = 5;

static long descend(int depth, long a, long b)
{
    if (depth == 0)
        longjmp(inner, (int)(a + b));
    return descend(depth - 1, a * 2 + five, b - five) * a + b;
}

static void rethrow(void)
{
    if (setjmp(inner) == 0)
        descend(3, five, 1);
    longjmp(outer, 0);
}

int main(void)
{
    long a = five * 3, b = five * 7, c = five * 11;
    double d = five / 4.0;
    volatile int rounds = 0;
    switch (setjmp(outer)) {
    case 0:
        printf("first %ld\n", a + b);
        break;
    case 1:
        printf("again %ld %ld %ld %g\n", a, b, c, d);
    }
    if (++rounds < 3) {
        long x = five * 13, y = five * 17, z = five * 19;
        printf("round %d\n", rounds);
        printf("%ld %ld %ld\n", x, y, z);
        rethrow();
    }
    return 0;
}
