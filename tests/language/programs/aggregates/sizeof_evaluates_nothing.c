/* sizeof reaches through null pointers and calls without evaluating or linking them. */
/* verify: role=typecheck role=irgen feature=sizeof feature=structs */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

struct record { char name[11]; struct record *next; short grid[2][3]; };
extern struct record undefined_object, undefined_function(void);

int main(void)
{
    struct record *null = 0;
    int n = 0;
    printf("%d %d\n", (int)sizeof null->next->name, (int)sizeof null[n++].grid[1 / n]);
    printf("%d\n", (int)sizeof(undefined_object = undefined_function()));
    printf("%d\n", n);
    return 0;
}
