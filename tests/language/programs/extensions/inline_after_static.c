/* An inline definition after a static declaration is internal, and may recurse mutually. */
/* verify: role=symbols feature=inline feature=linkage */
int printf(const char *, ...);

static int odd(int);
static inline int even(int n) { return n == 0 || odd(n - 1); }
inline int odd(int n) { return n != 0 && even(n - 1); }
static int (*const tests[])(int) = {even, odd};

int main(void)
{
    printf("%d %d\n", tests[0](7), tests[1](7));
    return 0;
}
