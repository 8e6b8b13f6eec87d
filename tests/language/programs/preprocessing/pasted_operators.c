/* Pasting builds operators, and a number by way of pieces that are not constants. */
/* verify: role=preprocess role=lex feature=token-pasting feature=tokens */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

#define TWO(a, b) a ## b
#define FOUR(a, b, c, d) a ## b ## c ## d
#define AROUND(a, b) 1 + a ## b * 2

int main(void)
{
    struct { int n; } object = {3}, *pointer = &object;
    pointer TWO(-, >) n TWO(<<, =) 2;
    TWO(-, -) object.n;
    printf("%d %g %g\n", object.n, TWO(1e, 2), TWO(., 5));
    printf("%d %d\n", FOUR(0, 0, 1, 7) + TWO(0x, fe), AROUND(2 + 3, 4 + 5));
    return 0;
}
