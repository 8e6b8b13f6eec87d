/* Declarators, scopes, linkage and initialisers. */
/* verify: flags="-std=c89 -pedantic-errors elsewhere.c" */
int printf(const char *, ...);

typedef int T, Row[3], (*Handler)(int);
enum colour { RED, GREEN = 5, BLUE, LAST = BLUE * 2 - sizeof(short) };
struct node;
extern int shared[], from_elsewhere(void);
int tentative;
int tentative;
static int hidden = 1;

static Row grid[] = {{1, 2}, 3, 4, 5, {6}};
static char word[] = "word", exact[2] = "ab", *const names[] = {"zero", word + 1};
static int *corner = &grid[1][2], (*row)[3] = grid + 2;
static struct node { struct node *next; short values[2]; } ring = {&ring, {8}};
static double folded = 1 / 2 + 3 / 2.0 + (char)257;
static long sizes[(3 > 2) + (0 ? 9 : 1) + (~0u >> 31) + -7 % 4 + 4];

static int negate(int n) { return -n; }
static Handler choose(int (*)(int), int[]);
static int (*choose(int function(int), int unused[]))(int) { return unused ? 0 : function; }
static int count(void) { static int calls = 10; return ++calls; }
implicit(a, b) register b; { return a - b; }

static int shadows(T n)
{
    T T = n + 1;
    {
        typedef char n;
        struct node { n letters[3]; } node;
        enum { RED = 9 };
        T += sizeof(n) + sizeof node + RED;
    }
    goto T;
T:  return T * n;
}

int main(void)
{
    int local[4] = {1, 2}, hidden = 2;
    char padded[6] = "hi";
    const unsigned long int volatile odd_order = 3;
    printf("%d %d %d %d\n", (int)(sizeof grid / sizeof(Row)), grid[0][2], *corner, **row);
    printf("%d %c %s %s\n", (int)sizeof word, exact[1], names[0], names[1]);
    printf("%d %d %g\n", ring.next->next->values[0], ring.values[1], folded);
    printf("%d %d %d\n", BLUE, LAST, (int)sizeof sizes);
    printf("%d %d\n", (int)sizeof(int *[5]), (int)sizeof(int (*)[5]));
    count();
    printf("%d %d %d %d\n", choose(negate, 0)(4), count(), implicit(9, 2), shadows(2));
    printf("%d %d %d %lu\n", local[1], local[3], padded[5], odd_order);
    printf("%d %d %d %d\n", hidden, shared[1], from_elsewhere(), tentative);
    return 0;
}

int *address_of_hidden = &hidden;
