/* Unsigned arithmetic wraps at its own width before an initialiser is widened. */
/* verify: role=consteval feature=constant-expressions feature=integer-constants */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static long values[] = {
    0xffffffff + 1, -1u, ~0u >> 1, 0x80000000 << 1, 65536u * 65537, -1 / 2u, -1L / 2u,
    (unsigned short)1 - 2, -7 / 2, -7 % 2, 1 ? -1 : 0u, (unsigned char)-1 << 4
};

int main(void)
{
    unsigned i;
    for (i = 0; i < sizeof values / sizeof *values; i++) printf("%ld\n", values[i]);
    return 0;
}
