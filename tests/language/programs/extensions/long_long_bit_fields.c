/* Bit-fields wider than int are laid out in 64-bit units, and keep their signs. */
/* verify: role=declarator role=irgen feature=long-long feature=bit-fields */
int printf(const char *, ...);

struct wide { char lead; long long a : 40; unsigned long long b : 33, c : 64; };
static struct wide wide = {1, -549755813888LL, 0x1ffffffffULL, -1};

int main(void)
{
    printf("%d %lld\n", (int)sizeof wide, (long long)wide.a);
    wide.b++;
    wide.c >>= 1;
    printf("%llu %llu\n", (unsigned long long)wide.b, (unsigned long long)wide.c);
    return 0;
}
