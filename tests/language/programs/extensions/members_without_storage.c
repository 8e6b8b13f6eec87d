/* Empty structs and [0] arrays take no room, but a [0] array still aligns. */
/* verify: role=declarator role=typecheck feature=structs feature=arrays feature=initialisers */
int printf(const char *, ...);

struct empty {};
struct header { char tag; struct empty nothing; long items[0]; };
static struct { int a; struct empty gap; int b; } around = {1, {}, 2};
static struct empty pass(struct empty value, int n) { printf("%d\n", n); return value; }

int main(void)
{
    struct empty many[9] = {};
    many[1] = pass(many[0], around.b);
    printf("%d %d %d\n", (int)sizeof many, (int)sizeof(struct header), (int)sizeof around);
    return 0;
}
