/* An unsigned offset is widened before it is negated, and a signed one keeps its sign. */
/* verify: role=irgen feature=pointers feature=assignment */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    static long table[300];
    volatile unsigned word = 3;
    volatile unsigned char byte = 200;
    volatile short negative = -7;
    long *pointer = table + 250;
    printf("%ld\n", (pointer -= word) - table);
    printf("%ld\n", (pointer -= byte) - table);
    printf("%ld\n", (pointer -= negative) - table);
    return 0;
}
