/* `restrict` qualifies pointers, and a parameter's brackets qualify the pointer that it becomes. */
/* verify: role=declarator feature=restrict */
#include "../check.h"

typedef int *pointer;
struct span { char *restrict start; char *__restrict__ end; };
struct unknown;

static void copy(int *restrict to, const int *__restrict from, int count)
{
    while (count--)
        *to++ = *from++;
}

/* A parameter's own qualifiers are no part of the function's type. */
static int sum(const int *, int);
static int sum(const int items[static restrict 3], int more)
{
    return items[0] + items[1] + items[2] + more;
}

static int corner(int rows[const static 2][3]) { return rows[1][2] + sizeof rows; }
static int first(int [volatile]);
static int first(int items[__restrict]) { return *items++; }

int main(void)
{
    int from[3] = { 1, 2, 3 }, to[3], grid[2][3] = { { 0 }, { 4, 5, 6 } };
    restrict pointer through_typedef = to;
    pointer restrict several[2] = { from, to };
    int *restrict *indirect = several;
    struct unknown *restrict incomplete = 0;
    void *const restrict volatile all_three = from;
    char text[] = "word";
    struct span span = { text, text + 4 };

    copy(through_typedef, from, 3);
    CHECK(16, sum(to, 10));
    CHECK(14, corner(grid));
    CHECK(1, first(to));
    CHECK(3, indirect[1][2]);
    CHECK(1, !incomplete && all_three == from);
    CHECK(4, span.end - span.start);
    return finish();
}
