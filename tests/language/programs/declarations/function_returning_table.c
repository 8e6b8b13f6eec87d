/* A function returns a pointer to an array of pointers to functions that return rows. */
/* verify: role=declarator feature=declarators */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

static char rows[2][3] = {"ab", "cd"};
static char (*row(int n))[3] { return rows + n; }
static char (*(*table[2])(int))[3] = {0, row};
static char (*(*(*get(void))[2])(int))[3] { return &table; }

int main(void)
{
    printf("%s\n", *(*get())[1](1));
    printf("%d %d\n", (int)sizeof *get(), (int)sizeof *(*get())[1](0));
    return 0;
}
