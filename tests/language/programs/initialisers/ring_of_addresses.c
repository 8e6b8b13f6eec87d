/* An array's initialiser may point into the array, before its size is known. */
/* verify: role=consteval role=irgen feature=initialisers feature=linkage */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

struct link { struct link *next; int value; };
struct link ring[] = {{ring + 2, 1}, {ring, 2}, {&ring[1], 3}};
extern int later[];
static int *ahead = &later[1];
int later[] = {4, 5};

int main(void)
{
    printf("%d %d %d\n", ring->next->value, ring->next->next->value, *ahead);
    return 0;
}
