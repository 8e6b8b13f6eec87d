/* An enumerator declared among a definition's parameters lasts through its body only. */
/* verify: role=symbols role=parse feature=scopes feature=enums */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

enum { LIMIT = 1 };
int unused(enum { LIMIT = 50 } kind, char (*row)[LIMIT]);
static int inside(enum { LOW, LIMIT = 9 } kind) { return LIMIT + kind; }

int main(void)
{
    printf("%d %d\n", inside(1), LIMIT);
    return 0;
}
