/* The type of a shift's count does not make the shifted operand wide or unsigned. */
/* verify: role=typecheck feature=assignment feature=bitwise-operators */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile unsigned long count = 4;
    int negative = -256;
    unsigned word = 0xf0000001;
    short half = -256;
    negative >>= count;
    half >>= (unsigned)count;
    printf("%d %d %lx\n", negative, half, (unsigned long)(word << count));
    return 0;
}
