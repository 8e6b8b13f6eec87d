/* #if applies the usual conversions, but not to shifts, comparisons' results or !. */
/* verify: role=preprocess feature=conditional-inclusion feature=integer-constants */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
#if -1 > 0u && (1 ? -1 : 0u) > 0
    printf("converted\n");
#endif
#if (1 << 1u) - 3 < 0 && (0u < 1u) - 2 < 0 && !0u - 2 < 0 && (1u && 1u) - 2 < 0
    printf("still signed\n");
#endif
#if 0xffffffff + 1 == 4294967296 && -0x80000000 < 0 && ~0u / 2 == 0x7fffffffffffffff
    printf("long\n");
#endif
    return 0;
}
