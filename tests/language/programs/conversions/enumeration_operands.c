/* An enumeration with a negative constant converts as a signed integer. */
/* verify: role=typecheck feature=integer-conversions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
enum direction { BACK = -1, STILL, AHEAD };
int main(void)
{
    volatile enum direction direction = BACK;
    long wide = direction;
    double real = direction;
    printf("%ld %g %d %u\n", wide, real, direction < STILL, direction + 0u);
    direction = (enum direction)1.9;
    printf("%d\n", direction == AHEAD);
    return 0;
}
