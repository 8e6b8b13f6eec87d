/* Members of different types overlap when each is named through the union. */
/* verify: role=pass role=irgen feature=optimisation feature=unions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
union word { unsigned bits; float real; unsigned short halves[2]; };
static unsigned overwrite(union word *first, union word *second, int half)
{
    first->bits = 1;
    second->real = 1.0f;
    second->halves[half] = 0x1234;
    return first->bits;
}
int main(void)
{
    static union word word;
    union word *volatile pointer = &word;
    volatile int low = 0;
    printf("%x\n", overwrite(pointer, pointer, low));
    return 0;
}
