/* A label belongs to its whole function, and to no other function. */
/* verify: role=symbols role=irgen feature=scopes */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static int first(void)
{
    goto done;
    { int done; { done: done = 1; return done; } }
}
static int second(int n)
{
done:
    { if (++n < 5) goto done; }
    return n;
}

int main(void)
{
    printf("%d %d\n", first(), second(0));
    return 0;
}
