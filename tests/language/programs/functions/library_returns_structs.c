/* The library returns div_t in one register and ldiv_t in two. */
/* verify: role=isel feature=library feature=struct-values */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
typedef struct { int quot, rem; } div_t;
typedef struct { long quot, rem; } ldiv_t;
div_t div(int, int);
ldiv_t ldiv(long, long);
int main(void)
{
    volatile int divisor = 7;
    div_t narrow = div(-45, divisor);
    ldiv_t wide = ldiv(50000000000, divisor);
    printf("%d %d %ld %ld\n", narrow.quot, narrow.rem, wide.quot, wide.rem);
    return 0;
}
