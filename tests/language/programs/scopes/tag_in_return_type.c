/* A tag or enumerator declared in a function's return type has file scope. */
/* verify: role=symbols feature=scopes feature=structs */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static struct result { enum { BAD, GOOD } state; int value; } make(int value)
{
    struct result made;
    made.state = GOOD;
    made.value = value;
    return made;
}

int main(void)
{
    struct result got = make(6);
    printf("%d %d\n", got.state == GOOD, got.value);
    return 0;
}
