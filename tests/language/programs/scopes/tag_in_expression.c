/* A tag declared in a cast or sizeof lasts to the end of the enclosing block. */
/* verify: role=symbols role=parse feature=scopes feature=structs feature=sizeof */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    int size = sizeof(struct triple { char bytes[3]; });
    struct triple object = {{1, 2, 3}};
    int cast = (enum level { LOW = 4, HIGH })0;
    enum level level = HIGH;
    printf("%d %d %d %d\n", size, object.bytes[2], cast, (int)level);
    return 0;
}
