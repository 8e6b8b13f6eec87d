/* Each call of alloca gives new, aligned memory, which lasts until its function returns. */
/* verify: role=typecheck role=irgen role=isel feature=alloca */
#include <alloca.h>
#include <string.h>
#include "../check.h"

struct node { int value; struct node *next; };

static int list_sum(int count)
{
    struct node *list = 0;
    int total = 0;
    while (count) {
        struct node *node = alloca(sizeof *node);
        node->value = count--;
        node->next = list;
        list = node;
    }
    for (; list; list = list->next)
        total += list->value;
    return total;
}

static int scratch(int size) { return *(char *)memset(__builtin_alloca(size), 1, size); }

static long many(long a, long b, long c, long d, long e, long f, char *g, long h, char *i)
{
    return a + b + c + d + e + f + *g + h + *i;
}

int main(void)
{
    char *kept = strcpy(alloca(hide(5)), "kept");
    char *made = ({ char *inner = alloca(6); strcpy(inner, "inner"); });
    int i, total = 0;

    CHECK(0, (long)alloca((char)hide(3)) % 16);
    CHECK(5050, list_sum(100));
    /* Together these would not fit the stack. */
    for (i = 0; i < 1000; i++)
        total += scratch(hide(50000));
    CHECK(1000, total);
    CHECK(58, many(1, 2, 3, 4, 5, 6, memset(alloca(40), 10, 40), 7, memset(alloca(9), 20, 9)));
    CHECK_STRING("kept", kept);
    CHECK_STRING("inner", made);
    return finish();
}
