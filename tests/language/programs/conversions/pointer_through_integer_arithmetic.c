/* A pointer that is rounded up as an integer still points into its array. */
/* verify: role=irgen role=pass feature=casts feature=pointers */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    char buffer[64];
    char *aligned = (char *)(((unsigned long)buffer + 15) & ~15ul);
    int i, marks = 0;
    for (i = 0; i < 64; i++)
        buffer[i] = 0;
    aligned[0] = aligned[16] = 1;
    for (i = 0; i < 64; i++)
        marks += buffer[i];
    printf("%d %d\n", marks, aligned - buffer < 16);
    return 0;
}
