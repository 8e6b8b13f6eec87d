/* A pointer typedef applies to every declarator, and const qualifies the pointer. */
/* verify: role=declarator role=typecheck feature=typedefs feature=qualifiers */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

typedef char *Text, Letter, Pair[2], Maker(void);
static Maker make;
static char make(void) { return 'm'; }

int main(void)
{
    Pair pair = "a";
    const Text first = pair, second = pair + 1;
    Letter letter = make();
    *first = letter;
    printf("%s %d %d\n", first, (int)sizeof second, (int)sizeof letter);
    return 0;
}
