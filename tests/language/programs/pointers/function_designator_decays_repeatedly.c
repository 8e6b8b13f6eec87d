/* Any number of * and & on a function name give the same function. */
/* verify: role=typecheck feature=function-pointers */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int twice(int value) { return 2 * value; }
static int negate(int value) { return -value; }
int main(void)
{
    int (*volatile pointer)(int) = **twice;
    volatile int no = 0;
    printf("%d %d %d\n", (***pointer)(1), (&twice)(2), (*&*&twice)(3));
    printf("%d %d\n", pointer == &twice, *pointer == negate);
    printf("%d\n", (no ? twice : *negate)(4));
    return 0;
}
