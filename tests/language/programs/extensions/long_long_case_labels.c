/* Case labels that agree in their low 32 bits are distinct in a long long switch. */
/* verify: role=typecheck role=irgen feature=long-long feature=constant-expressions */
int printf(const char *, ...);

static int classify(long long n)
{
    switch (n) {
    case 1: return 1;
    case (1LL << 32) + 1: return 2;
    case -1: return 3;
    case 0xffffffff: return 4;
    case -9223372036854775807LL - 1: return 5;
    }
    return 0;
}

int main(void)
{
    printf("%d %d %d\n", classify(0x100000001), classify(-1), classify(4294967295LL));
    printf("%d %d\n", classify(-0x7fffffffffffffffLL - 1), classify(0x200000001));
    return 0;
}
