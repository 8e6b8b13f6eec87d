/* A qualifier binds one level of a pointer, and leaves the others free to change. */
/* verify: role=typecheck feature=qualifiers feature=pointers */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
typedef int *Pointer;
int main(void)
{
    int first = 1, second = 2;
    const Pointer fixed = &first;
    int *volatile moving = &first;
    int *volatile *const handle = &moving;
    const volatile int *view = &second;
    *fixed += 10;
    *handle = &second;
    **handle += 20;
    printf("%d %d %d\n", first, *view, view == *handle);
    return 0;
}
