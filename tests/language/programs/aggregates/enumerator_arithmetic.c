/* Enumerators are ints whatever their initialisers' types, and may repeat or go backwards. */
/* verify: role=symbols role=consteval feature=enums feature=constant-expressions */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

enum mixed {
    LEAST = -2147483647 - 1, NEXT, SIZE = sizeof(long), LETTER = 'a', AGAIN = SIZE, AFTER,
    BELOW = SIZE - 9 < 0, SMALL = 1UL, NESTED = sizeof(enum { INNER = 40 }) + INNER
};

int main(void)
{
    printf("%d %d %d %d\n", NEXT, LETTER, AFTER, BELOW);
    printf("%d %d %d\n", (int)sizeof SMALL, -SMALL < 0, NESTED);
    return 0;
}
