/* Const arrays with equal contents are distinct objects, in each level of recursion too. */
/* verify: role=irgen feature=initialisers feature=qualifiers feature=storage-duration */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static const char first[] = "same", second[] = "same";
static int distinct(const int *outer)
{
    const int table[] = {1, 2, 3};
    return outer ? outer != table : distinct(table);
}

int main(void)
{
    printf("%d %d\n", &first[0] != &second[0], distinct(0));
    return 0;
}
