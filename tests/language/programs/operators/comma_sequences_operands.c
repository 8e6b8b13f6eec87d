/* The comma finishes its left operand's effects, in a subscript, an argument or a condition. */
/* verify: role=irgen feature=comma-operator */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
int main(void)
{
    static int table[] = {5, 6, 7, 8};
    volatile int one = 1;
    int i = 0;
    printf("%d\n", table[i += one, i++, i]);
    printf("%d\n", (i--, table)[1]);
    while (i++, i < 4)
        printf("%d\n", (table[0] += i, table[0]));
    return 0;
}
