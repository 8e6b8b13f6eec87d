/* A pointer just past an array compares above its elements and leads back into it. */
/* verify: role=isel role=pass feature=pointers feature=comparisons */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    int cells[5] = {1, 2, 3, 4, 5};
    int *end = (int *)(&cells + 1), *pointer = end;
    long digits = 0;
    while (pointer > cells)
        digits = digits * 10 + *--pointer;
    printf("%ld %d %d\n", digits, end[-1], end == cells + 5);
    return 0;
}
