/* Structs in a union may be read through the members that they begin with in common. */
/* verify: role=typecheck role=irgen feature=unions feature=structs */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

struct circle { int kind; unsigned flags : 4; double radius; };
struct label { int kind; unsigned flags : 4; char text[3]; };
union shape { struct circle circle; struct label label; };
static int describe(union shape *shape)
{
    shape->circle.kind = 7;
    shape->circle.flags = 9;
    return shape->label.kind * 10 + shape->label.flags;
}

int main(void)
{
    union shape shape;
    printf("%d\n", describe(&shape));
    return 0;
}
