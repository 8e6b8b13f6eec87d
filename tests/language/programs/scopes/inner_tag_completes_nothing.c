/* Defining a tag in a block does not complete the outer type of that name. */
/* verify: role=symbols feature=scopes feature=structs */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

struct item;
static struct item *outer;
static int inner_size(void)
{
    struct item { char bytes[3]; };
    return sizeof(struct item);
}
struct item { long words[4]; };

int main(void)
{
    printf("%d %d\n", inner_size(), (int)sizeof *outer);
    return 0;
}
