/* A variadic call through a pointer keeps the target apart from the count of vector registers. */
/* verify: role=isel role=regalloc feature=varargs feature=function-pointers */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
typedef int Printer(const char *, ...);
static Printer *choose(void) { return printf; }
int main(void)
{
    Printer *(*volatile chooser)(void) = choose;
    volatile float single = 1.25f;
    chooser()("%g %d %d %d %d %d %g\n", single, 1, 2, 3, 4, 5, single * 2);
    chooser()("%s\n", "no vector registers");
    return 0;
}
