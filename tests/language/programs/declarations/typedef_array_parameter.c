/* A const array typedef as a parameter becomes a modifiable pointer to const. */
/* verify: role=declarator feature=typedefs feature=arrays feature=qualifiers */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

typedef int Row[4];
static int second(const int *);
static int second(const Row row) { row++; return *row; }
static int size(Row rows[9]) { return sizeof rows + sizeof *rows; }

int main(void)
{
    Row row = {1, 2, 3, 4};
    printf("%d %d\n", second(row), size(&row));
    return 0;
}
