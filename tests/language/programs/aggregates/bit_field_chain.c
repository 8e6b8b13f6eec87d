/* Each assignment in a chain passes on the value that its bit-field kept. */
/* verify: role=irgen feature=bit-fields */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

struct wide { unsigned bits : 9; };
struct narrow { int bits : 4; };

int main(void)
{
    struct wide wide;
    struct narrow narrow;
    long result = wide.bits = narrow.bits = 0x7c;
    double real;
    printf("%ld %d %d\n", result, wide.bits, narrow.bits);
    real = wide.bits = 300.9;
    printf("%g\n", real);
    return 0;
}
