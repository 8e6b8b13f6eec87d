/* The integer may stand on the left of a subscript, at every level. */
/* verify: role=typecheck feature=pointers */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    static short grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
    volatile int one = 1;
    2[one[grid]] += 10;
    printf("%d %d\n", grid[1][2], one[grid][0]);
    printf("%c %d\n", one["xyz"], (-one)[grid[1] + 2]);
    return 0;
}
