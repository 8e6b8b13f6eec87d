/* An enum is compatible with unsigned int, or with int if it has a negative member. */
/* verify: role=typecheck role=symbols feature=enums feature=prototypes */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

enum up { ONE = 1 };
enum down { MINUS = -1 };
static unsigned next(enum up);
static enum up next(unsigned n) { return n + 1; }

int main(void)
{
    enum up up = ONE;
    enum down down = MINUS;
    unsigned *to_up = &up;
    int *to_down = &down;
    *to_up = next(1000);
    *to_down *= 3;
    printf("%ld %ld %g\n", (long)-up, (long)down, (double)(enum up)-1);
    return 0;
}
