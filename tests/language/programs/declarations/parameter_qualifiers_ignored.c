/* A parameter's own qualifiers are no part of the function's type. */
/* verify: role=typecheck role=symbols feature=qualifiers feature=prototypes */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static int step(const int, char *const);
static int step(int n, char *text) { n++; text++; return n + *text; }
static int fixed(const volatile int n, char *volatile text) { return n + *text; }

int main(void)
{
    int (*functions[2])(volatile int, char *) = {step, fixed};
    printf("%d %d\n", functions[0](1, "AB"), functions[1](1, "AB"));
    return 0;
}
