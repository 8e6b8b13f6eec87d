/* A typedef and an object keep their struct type when its tag is hidden. */
/* verify: role=symbols role=typecheck feature=scopes feature=typedefs feature=structs */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

struct point { char x, y; };
typedef struct point Point;
static struct point origin = {1, 2};

int main(void)
{
    struct point { long y, x; Point old; struct point *next; } inner;
    Point copy = origin;
    inner.old = copy;
    printf("%d %d %d\n", inner.old.y, (int)sizeof copy, (int)sizeof *inner.next);
    return 0;
}
