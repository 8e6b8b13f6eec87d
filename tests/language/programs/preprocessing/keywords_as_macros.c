/* Keywords and directive names can be macros and parameters; directives stay unexpanded. */
/* verify: role=preprocess feature=macros feature=tokens */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

#define define undef
#define include 4
#define SUM(if, else) if + else
#define short long
#define endif 5

int main(void)
{
    printf("%d %d\n", SUM(include, endif), (int)sizeof(short));
#undef short
    printf("%d\n", (int)sizeof(short));
    return 0;
}
