/* A dense switch that starts at the least int does not take the largest for a neighbour. */
/* verify: role=isel feature=switch */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
#define LEAST (-2147483647 - 1)
static int rank(int value)
{
    switch (value) {
    case LEAST: return 10;
    case LEAST + 1: return 21;
    case LEAST + 2: return 32;
    case LEAST + 3: return 43;
    case LEAST + 4: return 54;
    case LEAST + 5: return 65;
    }
    return 0;
}
int main(void)
{
    volatile int least = LEAST, largest = 2147483647, zero = 0;
    printf("%d %d %d %d\n", rank(least), rank(least + 5), rank(largest), rank(zero));
    return 0;
}
