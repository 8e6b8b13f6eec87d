/* A condition looks only at the bits that its cast leaves. */
/* verify: role=isel feature=integer-conversions feature=selection */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile long wide = 0x100010100;
    long value = wide;
    if ((char)value)
        printf("low byte\n");
    if ((short)value)
        printf("low half\n");
    if ((unsigned short)(value - 0x100))
        printf("low half of the difference\n");
    printf("%d %d\n", !(int)(value - 0x10100), !(value - 0x10100));
    return 0;
}
