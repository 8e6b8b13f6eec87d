/* A union in registers is written a part at a time and read as each of its members. */
/* verify: role=pass feature=optimisation feature=unions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
union parts { double real; unsigned words[2]; unsigned short halves[4]; signed char bytes[8]; };
int main(void)
{
    volatile int top = 0x4009;
    union parts parts;
    parts.words[0] = 0;
    parts.halves[2] = 0;
    parts.halves[3] = top;
    printf("%g\n", parts.real);
    parts.bytes[7] = -64;
    printf("%g %x %d %x\n", parts.real, parts.words[1], parts.bytes[7], parts.halves[3]);
    return 0;
}
