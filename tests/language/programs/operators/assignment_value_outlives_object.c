/* The value of an assignment is the one stored, though a later call changes the object. */
/* verify: role=irgen feature=assignment */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
static int cell;
static int reset(void) { cell = 0; return 1; }
static int after_reset(int value) { reset(); return value; }
int main(void)
{
    volatile int nine = 9;
    int first = after_reset(cell = nine);
    int second = (cell += nine) > 5 && reset() ? cell : -1;
    printf("%d %d %d\n", first, second, after_reset(++cell));
    return 0;
}
