/* An enum grows to hold its values, and only the enumerators that need it grow too. */
/* verify: role=symbols role=consteval feature=enums feature=long-long */
int printf(const char *, ...);

enum high { TOP = 0x80000000, ABOVE };
enum wide { SMALL = 1, LARGE = 1LL << 40, LARGER, };
enum both { NEGATIVE = -1, POSITIVE = 0xffffffff };

int main(void)
{
    printf("%d %d %d\n", (int)sizeof(enum high), (int)sizeof(enum wide), (int)sizeof(enum both));
    printf("%d %d\n", (int)sizeof SMALL, (int)sizeof LARGE);
    printf("%lld %lld %d\n", (long long)ABOVE, (long long)LARGER, -POSITIVE < 0);
    return 0;
}
