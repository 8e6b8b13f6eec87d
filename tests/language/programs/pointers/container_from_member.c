/* A pointer to a member leads back to its structure, and so to the other members. */
/* verify: role=pass feature=pointers feature=casts */
/* verify: flags="-std=c89 -pedantic-errors" */
#include <stddef.h>
int printf(const char *, ...);
struct item { int key; double weight; short link; };
static void rekey(short *link)
{
    ((struct item *)((char *)link - offsetof(struct item, link)))->key += *link;
}
int main(void)
{
    void (*volatile opaque_rekey)(short *) = rekey;
    struct item local, escaping;
    local.key = escaping.key = 1;
    local.link = escaping.link = 20;
    rekey(&local.link);
    opaque_rekey(&escaping.link);
    printf("%d %d\n", local.key, escaping.key);
    return 0;
}
