/* A struct-valued item fills a whole member, where a scalar starts an elided list. */
/* verify: role=typecheck role=irgen feature=initialisers feature=structs */
int printf(const char *, ...);

struct pair { int a, b; };
struct box { struct pair low, high; int tag; };

int main(void)
{
    struct pair pair = {1, 2};
    struct box boxes[] = {pair, pair.b, pair.a, 5, 6, 7, pair};
    for (int i = 0; i < 2; i++)
        printf("%d %d %d\n", boxes[i].low.b, boxes[i].high.a, boxes[i].tag);
    return 0;
}
