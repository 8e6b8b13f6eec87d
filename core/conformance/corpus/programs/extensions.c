/* What the default dialect adds. */
/* verify: feature=alignof feature=alloca feature=attributes feature=compound-literals */
/* verify: feature=designated-initializers feature=statement-expressions feature=typeof */
/* verify: feature=va-copy */
#include <stdarg.h>

int printf(const char *, ...);

#define SAY(format, ...) printf(format "\n", __VA_ARGS__)
#define LARGER(a, b) ({ __typeof__(a) x = (a), y = (b); x > y ? x : y; })

struct __attribute__((packed)) tight { char c; int i; };
struct point { int x, y; };
#pragma pack(2)
struct snug { char c; long l; };
#pragma pack()

static int sparse[] = {[3] = 7, 8, [1] = 2,};
volatile int four = 4;;
__extension__ typedef unsigned long long Widest;
untyped = 9;

static inline int area(struct point p) { return p.x * p.y; }

static int first_twice(int count, ...)
{
    va_list list, copy;
    va_start(list, count);
    va_copy(copy, list);
    switch (count) {
    case 1:
        count = va_arg(list, int);
        __attribute__((fallthrough));
    case 2:
        count += va_arg(copy, int);
    default:
    }
    va_end(copy);
    va_end(list);
    return count;
}

int main(void)
{
    // A comment to the end of the line.
    long long wide = 1LL << 40;
    SAY("%lld %d", wide / four, LARGER(four, 3));
    struct tight tight = {.i = four, .c = 1};
    SAY("%d %d %d %d", (int)sizeof tight, tight.i, (int)sizeof(struct snug), (int)__alignof__(long));
    char *room = __builtin_alloca(four * 8);
    for (int i = 0; i < 5; i++)
        room[i] = sparse[i];
    SAY("%d %d %d %g", room[1], room[4], area((struct point){four, 6}), 0x1.8p1);
    SAY("%d %d", first_twice(1, untyped), __extension__ (int)__alignof__ wide);
    return (Widest)0;
}
