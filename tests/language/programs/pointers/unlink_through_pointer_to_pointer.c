/* One pointer stands first for a local list head and then for each node's link. */
/* verify: role=pass feature=pointers */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);
struct node { int value; struct node *next; };
static struct node nodes[] = {{2, nodes + 1}, {3, nodes + 2}, {4, nodes + 3}, {5, 0}};
int main(void)
{
    struct node *head = nodes, **link = &head;
    while (*link)
        if ((*link)->value % 2 == 0)
            *link = (*link)->next;
        else
            link = &(*link)->next;
    for (; head; head = head->next)
        printf("%d\n", head->value);
    return 0;
}
