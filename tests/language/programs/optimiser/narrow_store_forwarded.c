/* A load that takes its value from a narrow store truncates and extends it. */
/* verify: role=pass feature=optimisation feature=integer-conversions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static void store_and_load(signed char *byte, short *half, int value)
{
    int as_signed, as_unsigned;
    *byte = value;
    as_signed = *byte;
    as_unsigned = *(unsigned char *)byte;
    *half = value;
    printf("%d %d %d %d\n", as_signed, as_unsigned, *half, *(unsigned short *)half);
}
int main(void)
{
    static signed char byte;
    static short half;
    volatile int value = 0x1280f0;
    store_and_load(&byte, &half, value);
    return 0;
}
