/* An automatic object keeps its storage while hidden, and in each level of recursion. */
/* verify: role=irgen feature=storage-duration feature=scopes */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static int sum(int depth, int *above)
{
    int mine = depth, *saved = &mine;
    { int mine = 100; *saved += mine; }
    *above += 1;
    if (depth) { int below = sum(depth - 1, &mine); return below + mine; }
    return mine;
}

int main(void)
{
    int top = 0, total = sum(3, &top);
    printf("%d %d\n", total, top);
    return 0;
}
