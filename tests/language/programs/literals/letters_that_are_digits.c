/* In a hexadecimal constant, e and f are digits and not an exponent or a suffix. */
/* verify: role=lex role=normalize feature=integer-constants feature=tokens */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    printf("%d %d %d\n", 0x1e2, 0x1f, 0xe + 1);
    printf("%ld %lu %d\n", 0x1fL, 0XEFul, 0x0b1);
    printf("%d %d\n", (int)sizeof 0x1e5f, 0x1e5f / 2);
    return 0;
}
