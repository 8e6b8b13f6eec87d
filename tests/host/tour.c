/* A little of everything that crosses a boundary: wide numbers, odd bytes, every kind of table. */
#include <stdarg.h>
#include <stddef.h>

#define TWICE(x) ((x) + (x))
#if TWICE(1) == 3
#unknown directives may be skipped
#endif
#line 100 "elsewhere.c"

int printf(const char *, ...);

typedef struct node { struct node *next; unsigned flag : 3; int small : 5; } node;
struct pair { double weight; long count; };
enum colour { RED = -1, GREEN = TWICE(4) };

static node last = { 0, 5, -3 }, first = { &last, 1, 2 };
static const char *words[] = { "caf\351\0x", "two" + 1 };
unsigned long biggest = 0xFFFFFFFFFFFFFFFFUL;
long double third = 1.0L / 3;
int zeros[64];

static struct pair scaled(struct pair pair, float factor)
{
    pair.weight *= factor;
    pair.count <<= 40;
    return pair;
}

static long sum(int count, ...)
{
    va_list list, copy;
    long total = 0;
    va_start(list, count);
    va_copy(copy, list);
    while (count--)
        total += va_arg(copy, int);
    va_end(copy);
    va_end(list);
    return total;
}

int name(c)
    char c;
{
    switch (c) {
    case 0: return 'a';
    case 1: return 'e';
    case 2: return 'i';
    case 3: goto other;
    case 4: return 'o';
    case GREEN: return 'u';
    }
other:
    return L'?';
}

int main(void)
{
    struct pair pair = { 0.1, 3 };
    node *at;
    int total = 0;
    for (at = &first; at; at = at->next)
        total += at->flag > 2 && at->small < 0 ? at->small : (int)offsetof(struct pair, count);
    pair = scaled(pair, 2.5f);
    printf("%d %ld %g %ld %lx %.19Lg %d %s %c\n", total, sum(3, 1, 2, RED), pair.weight,
           pair.count, biggest, third, words[0][3], words[1], name(zeros[9] + 2));
    return 0;
}
