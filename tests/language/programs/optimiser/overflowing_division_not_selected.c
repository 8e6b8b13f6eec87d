/* The arm that would divide the least int by -1 is not evaluated on a guess. */
/* verify: role=pass feature=optimisation feature=conditional-operator */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int quotient(int left, int right) { return right == -1 ? 0 : left / right; }
static long residue(long left, long right) { return right != -1 ? left % right : 0; }
int main(void)
{
    volatile int least = -2147483647 - 1, minus_one = -1;
    volatile long least_long = -9223372036854775807L - 1;
    printf("%d %ld\n", quotient(least, minus_one), residue(least_long, minus_one));
    printf("%d %ld\n", quotient(least, 2), residue(least_long, 10));
    return 0;
}
