/* Where attributes, `__extension__` and `#pragma pack` may stand. */
/* verify: role=parse role=normalize feature=attributes feature=reserved-spellings */
#include "check.h"

typedef int T;

/* Attributes, in each place that takes them. */
__attribute__((unused)) static int before, __attribute__((aligned(16))) second __attribute__(());
static int __attribute((, __unused__,)) *__attribute__((unused)) __const pointer = &before;
static int twice(__attribute__((unused)) int a, int b __attribute__((unused)))
    __attribute__((const, noinline));
int unnamed(int *__attribute__((unused)), int[] __attribute__((unused)));
struct __attribute__((packed)) head { char a; int b; };
struct tail { char a; int b; } __attribute__((packed)) tail;
struct member { char a, b __attribute__((aligned(4))); int c : 3 __attribute__((unused)); };
enum __attribute__((unused)) colour { RED __attribute__((unused)), BLUE __attribute__(()) = 4 };

static int twice(int a, int b) { return 2 * b; }

static int falls(int n)
{
    switch (n) {
    case 1:
        n += 10;
        __attribute__((fallthrough));
    case 2:
        if (n)
            __attribute__((__fallthrough__));
    default:
    out: __attribute__((unused));
    }
    return n;
}

/* The limit that counts is the one at the closing brace. */
#pragma pack(push, outer, 2)
struct two { char a; long b; };
#pragma pack(push)
struct late { char a; long b;
#pragma pack(1)
};
#pragma pack(push, 4)
#pragma pack(pop, outer)
struct natural { char a; long b; };

__extension__ typedef __signed__ long long wide;
__extension__ __extension__ struct holder { __extension__ union { int i; char c; }; };

int main(void)
{
    __extension__ __volatile__ wide big = __extension__ 1LL << 40;
    __typeof__(T) copy = ({ typedef char U; int T = 3; T * sizeof(U); }), U = 2;
    int (__attribute__((unused)) *call)(int, int) = twice;
#pragma pack(4)
    struct local { char a; long b; };
#pragma pack()

    CHECK(0, (unsigned long)&second % 16);
    CHECK(1, pointer == &before);
    CHECK(5, sizeof(struct head));
    CHECK(5, sizeof tail);
    CHECK(8, sizeof(struct member));
    CHECK(4, BLUE);
    CHECK(11, falls(1));
    CHECK(8, ((int (__attribute__((unused)) *)(int, int))call)(0, 4));
    CHECK(10, sizeof(struct two));
    CHECK(9, sizeof(struct late));
    CHECK(16, sizeof(struct natural));
    CHECK(12, sizeof(struct local));
    CHECK(2, __alignof__(struct two));
    CHECK(8, __alignof big);
    CHECK(2, big >> 39);
    CHECK(6, copy * U);
    CHECK(4, sizeof(T));
    CHECK(7, (struct holder){ .i = 7 }.i);
    CHECK(12, sizeof (int[]){ [2] = 1 });
    return finish();
}
