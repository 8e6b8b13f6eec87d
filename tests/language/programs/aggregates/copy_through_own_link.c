/* A struct may be assigned from the place that one of its own members points to. */
/* verify: role=irgen feature=structs */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

struct node { struct node *next; long values[5]; };
static struct node last = {0, {3, 3, 3, 3, 30}}, middle = {&last, {2, 2, 2, 2, 20}};

int main(void)
{
    struct node first = {&middle, {1}}, *same = &first;
    first = *first.next;
    first = *same;
    printf("%ld %ld %ld\n", first.values[0], first.values[4], first.next->values[4]);
    return 0;
}
