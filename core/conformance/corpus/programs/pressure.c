/* More live values than registers: across calls, round loops, and in fixed registers. */
int printf(const char *, ...);

volatile unsigned long seed = 12345;

static unsigned long next(void) { return seed = seed * 69069 % 1000003; }
unsigned long (*volatile source)(void) = next;

static unsigned long integers(int rounds)
{
    unsigned long a = source(), b = source(), c = source(), d = source(), e = source();
    unsigned long f = source(), g = source(), h = source(), i = source(), j = source();
    unsigned k = source(), l = source(), m = source(), n = source();
    unsigned char o = source(), p = source();
    while (rounds--) {
        unsigned long first = a;
        a = b + o, b = c ^ p, c = d / (k | 1), d = e << (l & 7), e = f % (m | 1);
        f = g - n, g = h, h = i, i = j, j = first;
        if (a & 1)
            k += source(), o++;
        else
            l -= m, m = n, n = k, p--;
    }
    return a + 2 * b + 3 * c + 5 * d + 7 * e + 11 * f + 13 * g + 17 * h + 19 * i + 23 * j
        + (k ^ l ^ m ^ n) + o * p;
}

static double reals(int rounds)
{
    double a = source() % 8, b = a + 1, c = b * 2, d = c - a, e = d / 2, f = e + b;
    float x = a, y = b;
    while (rounds--) {
        double first = a;
        float held = x;
        a = b, b = c + source() % 4, c = d, d = e - f, e = f, f = first;
        x = y, y = held;
    }
    return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * x + 8 * y;
}

static int lost_copy(int limit)
{
    int previous, current = 1;
    do {
        previous = current;
        current += source() % 5 + 1;
    } while (current < limit);
    return previous * 1000 + current;
}

int main(void)
{
    printf("%lu\n", integers(23));
    printf("%.2f\n", reals(9));
    printf("%d\n", lost_copy(40));
    return 0;
}
