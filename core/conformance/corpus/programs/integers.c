/* Widths, signs and conversions, at run time and as constants. */
int printf(const char *, ...);

volatile signed char sc = -100;
volatile unsigned char uc = 200;
volatile short ss = -30000;
volatile unsigned short us = 60000;
volatile int si = -7, three = 3;
volatile unsigned ui = 4000000000u;
volatile long sl = -5000000000;
volatile unsigned long ul = 0xfedcba9876543210;

static long constants[] = {
    -7 / 2, -7 % 2, -1 < 1u, -1L < 1u, (signed char)200, (unsigned short)-1, -16 >> 2,
    0xffffffff + 1, 4294967295 + 1, '\377', !5 + ~5, 6 & 3 | 8 ^ 1, 2 <= 2, 3 != 3 || 4 >= 5
};

static void operators(int a, int b, unsigned u, long l)
{
    printf("%d %d %d %d %d\n", a + b, a - b, a * b, a / b, a % b);
    printf("%d %d %d %d %d %d\n", a & b, a | b, a ^ b, ~a, a >> 1, b << b);
    printf("%d%d%d%d%d%d\n", a < b, a <= a, a > b, b >= b, a == b, a != b);
    printf("%u %u %u %d %d\n", u / b, u % 7, u >> b, u > a, l < u);
    printf("%ld %ld %ld %d %d\n", l / 8, l % 10, l * a, a / 4, a % 4);
}

int main(void)
{
    signed char narrow = sc;
    unsigned short wraps = us;
    unsigned i;
    operators(si, three, ui, sl);
    printf("%d %d %d %u\n", sc * uc, ss + us, -uc, ui + si);
    printf("%ld %lu %ld %lx\n", (long)si, (unsigned long)ui, sl + ui, ul >> 4 ^ ul / 1000);
    printf("%d %d %d\n", (short)ul, (unsigned char)sl, (int)sl);
    narrow -= 100, wraps *= 3, wraps >>= 1, wraps |= 1;
    printf("%d %d", narrow++, --wraps);
    printf(" %d %d\n", narrow, (int)sizeof(sc + sc) + (int)sizeof(1 ? si : sl));
    for (i = 0; i < sizeof constants / sizeof *constants; i++)
        printf("%ld\n", constants[i]);
    return 0;
}
