/* A compound literal is an lvalue. One in a function is given its value at each evaluation. */
/* verify: role=symbols role=typecheck role=irgen feature=compound-literals */
#include "../check.h"

struct point { int x, y; };
struct node { int value; struct node *next; };

struct node *list = &(struct node){1, &(struct node){2, 0}};
int *primes = (int[]){2, 3, 5, 7} + 1;
struct point origin = (struct point){.y = 9};

static int sum(const int *items, int n) { return n ? *items + sum(items + 1, n - 1) : 0; }
static int area(struct point p) { return p.x * p.y; }
static struct point flipped(struct point p) { return (struct point){p.y, p.x}; }
static int depth(int n) { int *own = &(int){n}; return n ? depth(n - 1) + *own : 0; }

int main(void)
{
    struct point p = {1, 2}, *first = 0, *again;
    char *text = (char[]){"abc"};
    int i = 0, total = 0;

    CHECK(2, list->next->value);
    CHECK(12, ++primes[0] * 3);
    CHECK(9, origin.y);
    CHECK(6, sum((int[]){1, 2, hide(3)}, 3));
    CHECK(12, area((struct point){3, 4}));
    CHECK(2, flipped(p).x);
    CHECK(10, depth(4));
    CHECK(3 * sizeof(long), (sizeof (long[]){i++, 2, 3}));
    CHECK(0, i);
    CHECK(6, ++(int){5});
    CHECK(7, ((struct point){1, 2}.y = 7));
    CHECK(1, (_Bool){256});
    text[0] = 'x';
    CHECK_STRING("xbc", text);

    p = (struct point){p.y, p.x};
    CHECK(21, p.x * 10 + p.y);
    p = hide(0) ? (struct point){i++} : (struct point){.y = 5};
    CHECK(5, i * 100 + p.x * 10 + p.y);
    (void)(struct point){i++, 0};
    (int){i++};
    CHECK(2, i);

    for (i = 0; (int[]){1, 1, 1, 0}[i]; i++) {
        int *fresh = (int[12]){i};
        total += fresh[0] + fresh[11];
        fresh[11] = 100;
    }
    CHECK(3, total);

    i = 0;
repeat:
    again = &(struct point){i++};
    CHECK(0, again->y);
    again->y = 1;
    if (!first) {
        first = again;
        goto repeat;
    }
    CHECK(1, first == again && first->x == 1);
    return finish();
}
