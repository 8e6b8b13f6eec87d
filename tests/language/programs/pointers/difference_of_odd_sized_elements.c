/* A pointer difference divides by any element size, whichever way it runs. */
/* verify: role=irgen role=pass feature=pointers */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static char threes[9][3], sevens[9][7], large[9][1000];
static long double extended[9];
int main(void)
{
    volatile int low = 1, high = 8;
    printf("%ld %ld\n", &threes[low] - &threes[high], &sevens[high] - &sevens[low]);
    printf("%ld %ld\n", &large[low] - &large[high], &extended[low] - &extended[high]);
    printf("%d\n", &sevens[low] - &sevens[high] < 0);
    return 0;
}
