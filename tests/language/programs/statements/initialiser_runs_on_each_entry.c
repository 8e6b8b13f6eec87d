/* Re-entering a block runs its initialisers again, zero fill included, but not a static's. */
/* verify: role=irgen feature=goto */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    volatile int index = 2;
    int entries = 0;
again:
    {
        char text[40] = "a";
        struct { int first; long rest[3]; } record = {1};
        static int kept = 1;
        printf("%d %ld %d\n", text[index * 10], record.rest[index], kept);
        text[20] = record.rest[2] = ++kept;
        if (++entries < 3)
            goto again;
    }
    return 0;
}
