/* Each qualifier binds to its own level of a pointer, leaving the others assignable. */
/* verify: role=declarator role=typecheck feature=qualifiers feature=declarators */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    int a = 1, b = 2, *to_a = &a;
    int *const *view = &to_a, **const fixed = &to_a;
    const int *reader = &a;
    **view = 10;
    *fixed = &b;
    reader = *view;
    view = fixed;
    printf("%d %d %d\n", a, **view, *reader);
    return 0;
}
