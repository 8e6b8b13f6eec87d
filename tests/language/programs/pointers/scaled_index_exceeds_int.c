/* An int index is widened before it is scaled, so an offset may pass 2 GB. */
/* verify: role=irgen role=isel feature=pointers */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
void *malloc(unsigned long);
typedef char Megabyte[1L << 20];
int main(void)
{
    volatile int index = 2049;
    Megabyte *base = malloc(2050 * sizeof(Megabyte));
    /* The memory is never touched. Without it, the sizes alone give the same answers. */
    printf("%ld\n", base ? (char *)(base + index) - (char *)base : index * (1L << 20));
    printf("%ld\n", base ? (char *)(base + 2048) - (char *)base : 1L << 31);
    return 0;
}
