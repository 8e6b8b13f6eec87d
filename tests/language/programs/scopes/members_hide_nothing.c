/* A member's name hides no typedef or enumerator, even later in the same struct. */
/* verify: role=parse role=symbols feature=scopes feature=typedefs feature=structs */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

typedef short Unit;
enum { WIDTH = 3 };
struct record { long Unit; Unit after; char WIDTH[WIDTH]; unsigned bits : WIDTH; };

int main(void)
{
    struct record record = {1, 2, "ab", 7};
    Unit local = record.Unit + record.after;
    printf("%d %d %d\n", local, (int)sizeof record.after, (int)sizeof record.WIDTH);
    return 0;
}
