/* A suffix sets the least type; the radix and the value decide the rest. */
/* verify: role=normalize role=typecheck feature=integer-constants */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

#define SHOW(n) printf("%d %d\n", (int)sizeof(n), (n) * 0 - 1 > 0)

int main(void)
{
    SHOW(4294967295);
    SHOW(0xffffffff);
    SHOW(0xffffffffL);
    SHOW(040000000000);
    SHOW(9223372036854775807);
    SHOW(01000000000000000000000L);
    SHOW(0U);
    return 0;
}
