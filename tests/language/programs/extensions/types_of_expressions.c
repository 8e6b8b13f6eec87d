/* `__typeof__` and `__alignof__` take their operand as it stands, and do not evaluate it. */
/* verify: role=symbols feature=typeof */
#include "../check.h"

#define SWAP(a, b) do { __typeof__(a) held = (a); (a) = (b); (b) = held; } while (0)

struct point { char tag; double x; short pair[2]; };
static int never_defined(void);
static int twice(int n) { return 2 * n; }
static __typeof__(twice) thrice;
static int thrice(int n) { return 3 * n; }

extern const char greeting[];
__typeof__(greeting) greeting = "hello";

static long second(int items[5], __typeof__(items) others) { return sizeof others + others[1]; }

int main(void)
{
    int numbers[5] = { 1, 2 }, count = 0;
    char letter = 'a';
    struct point one = { 1, 1.5 }, other = { 2, 2.5 };
    __typeof__(numbers) copy = { 3, 4 };
    __typeof__(numbers + 0) pointer = numbers;
    __typeof(int *) left = numbers, right = copy;
    __typeof__(count++) plain = 7;
    __typeof__(never_defined()) result = 8;
    __typeof__(__typeof__(char *)[4]) table;
    __typeof__(&twice) function = thrice;
    typedef __typeof__(one.pair) pair;

    CHECK(20, sizeof copy);
    CHECK(8, sizeof pointer);
    CHECK(6, left[1] + right[1]);
    CHECK(15, plain + result + count);
    CHECK(32, sizeof table);
    CHECK(6, function(2));
    CHECK(4, sizeof(pair));
    CHECK(1, sizeof(__typeof__(letter)));
    CHECK(4, sizeof(__typeof__(+letter)));
    CHECK(4, sizeof(__typeof__("abc")));
    CHECK(12, sizeof(__typeof__((int[]){ 1, 2, count++ })));
    CHECK(8, sizeof(__typeof__(({ long wide = count++; wide; }))));
    CHECK(44, (__typeof__(letter))300);
    CHECK(6, sizeof greeting);
    CHECK(12, second(numbers, copy));
    SWAP(one, other);
    CHECK_FLOAT(2.5, one.x);
    {
        __typeof__(letter) letter = 'b';
        CHECK('b', letter);
    }

    CHECK(8, __alignof__(struct point));
    CHECK(2, __alignof__(one.pair));
    CHECK(16, __alignof__(long double[2]));
    CHECK(4, __alignof__ count++);
    CHECK(1, __alignof(letter));
    CHECK(0, count);
    return finish();
}
