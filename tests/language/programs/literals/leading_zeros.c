/* Leading zeros change neither a constant's type nor a floating constant's radix. */
/* verify: role=normalize feature=integer-constants feature=floating-constants */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    printf("%d %d\n", 00000000000000000000000000000017, 0x000000000000000000000000001f);
    printf("%d\n", (int)sizeof 0x0000000000000001);
    printf("%g %g %g %g\n", 010., 089e0, 00.5, 1e0000000000000000000000010);
    return 0;
}
