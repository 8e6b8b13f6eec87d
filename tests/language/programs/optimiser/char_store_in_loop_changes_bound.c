/* A store through a character pointer may change the loop's bound. */
/* verify: role=pass feature=optimisation feature=loops */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int clear(unsigned char *bytes, const int *bound)
{
    int i;
    for (i = 0; i < *bound; i++)
        bytes[i] = 0;
    return i;
}
int main(void)
{
    static int bound = 0x103;
    int *volatile pointer = &bound;
    printf("%d\n", clear((unsigned char *)pointer, pointer));
    return 0;
}
