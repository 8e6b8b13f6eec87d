/* Each spelling of ++ with * and -> changes either the pointer or the object. */
/* verify: role=irgen feature=pointers feature=increment */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
struct cursor { int *at; };
int main(void)
{
    int cells[4] = {10, 20, 30, 40};
    struct cursor cursors[2], *volatile current = cursors;
    cursors[0].at = cells;
    cursors[1].at = cells + 3;
    (*current->at)++;
    ++*current->at++;
    --*++current->at;
    *current++->at += 5;
    (*current->at--)--;
    printf("%d %d %d %d\n", cells[0], cells[1], cells[2], cells[3]);
    printf("%ld %ld\n", cursors[0].at - cells, cursors[1].at - cells);
    return 0;
}
