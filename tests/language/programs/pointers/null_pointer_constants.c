/* Any integer constant expression that is zero is a null pointer. */
/* verify: role=typecheck feature=pointers feature=comparisons */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
enum { NONE };
static int is_null(const double *pointer) { return pointer == (2 - 2); }
int main(void)
{
    int (*volatile function)(const double *) = '\0';
    double *volatile object = NONE;
    printf("%d %d\n", function == (void *)0, 0L == object);
    function = object ? 0 * 5 : is_null;
    printf("%d %d\n", function(sizeof(char) - 1), function != NONE);
    return 0;
}
