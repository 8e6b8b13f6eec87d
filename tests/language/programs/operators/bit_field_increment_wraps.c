/* A bit-field wraps within its width, with no carry into its neighbours. */
/* verify: role=irgen feature=increment feature=bit-fields */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
struct counter { unsigned below : 2, count : 3, above : 2; };
int main(void)
{
    static struct counter counter = {0, 7, 0};
    struct counter *volatile pointer = &counter;
    printf("%d\n", pointer->count++);
    printf("%d %d %d\n", counter.below, counter.count, counter.above);
    printf("%d\n", --pointer->count);
    printf("%d %d %d\n", counter.below, counter.count, counter.above);
    return 0;
}
