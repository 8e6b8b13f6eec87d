/* A sum over a list, written as a recursion. */
#include <stdio.h>

#define COUNT 1000

struct node { struct node *next; long value; } nodes[COUNT];

static long sum(const struct node *list)
{
    return list ? list->value + sum(list->next) : 0;
}

int main(void)
{
    long total = 0;
    int i;
    for (i = 1; i < COUNT; i++) nodes[i].next = &nodes[i - 1];
    for (i = 0; i < 50000; i++) {
        nodes[i % COUNT].value += i;
        total += sum(&nodes[COUNT - 1]);
    }
    printf("%ld\n", total);
    return 0;
}
