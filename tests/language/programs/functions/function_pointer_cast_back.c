/* A function pointer survives a trip through another function type. */
/* verify: role=typecheck role=pass feature=function-pointers feature=casts */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
typedef void (*Generic)(void);
static float scale(float value, char factor) { return value * factor; }
static long count(void) { return 1L << 40; }
static Generic table[] = {(Generic)scale, (Generic)count};
int main(void)
{
    Generic local = (Generic)scale;
    printf("%g\n", ((float (*)(float, char))table[0])(1.5f, 3));
    printf("%ld\n", ((long (*)(void))table[1])());
    printf("%g\n", ((float (*)(float, char))local)(2, -2));
    return 0;
}
