/* Inlined copies of a function and the function itself share its static objects. */
/* verify: role=pass feature=calls feature=function-pointers */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int *counter(void)
{
    static int count = 100;
    count++;
    return &count;
}
int main(void)
{
    int *(*volatile indirect)(void) = counter;
    int *first = counter(), *second = indirect(), *third = counter();
    printf("%d %d\n", first == second && second == third, *first);
    return 0;
}
