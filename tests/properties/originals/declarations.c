typedef struct node { struct node *next; unsigned flags : 3, : 0; char name[4]; } Node;
typedef int (*Handler)(Node *, ...);
enum colour { RED = -1, GREEN, BLUE = sizeof(Node) << 2 };
union cell { long whole; double real; char bytes[8]; } cell = { 7L };
static const char *const names[] = { "red", "gr" "een\n", 0 };
Node ring[2] = { { &ring[1], 5, "ab" }, ring, 1, { 'x', '\0' } };
extern volatile float scale;
long double grid[2][BLUE / 32] = { { 1.5e3L }, { .25f, -0x10 } };
int (*pick(int which, Handler table[]))(Node *, ...) { return table[which]; }
old(count, text) register count; char *text; { return text[count] == L'a'; }
Node copy(Node from) { Node to = from; static int calls; to.flags += ++calls; return to; }
