/* A statement expression may have any type, stand anywhere, and be left by any jump. */
/* verify: role=symbols role=irgen feature=statement-expressions */
#include "../check.h"

#define MAX(a, b) ({ __typeof__(a) a_ = (a), b_ = (b); a_ > b_ ? a_ : b_; })

struct big { long items[5]; };

static int effects;
static int effect(void) { return ++effects; }
static int add(int a, int b) { return a + b; }
static long firsts(struct big a, struct big b) { return a.items[0] * 10 + b.items[0]; }

static int leaves(int way)
{
    int n = 1 + ({ if (way == 0) return 10; 2; });
    if (way == 1)
        n = add(({ return 20; 0; }), 1) * n;
    if (way == 2)
        n = hide(1) ? ({ goto out; 1; }) : 2;
    if (way == 3 && ({ return 40; 1; }))
        n = 0;
    if (way == 4) {
        int items[3] = {1, ({ goto out; 2; }), 3};
        n = items[0];
    }
    n = way == 5 ? 50 : ({ return 60; 0; });
out:
    return n;
}

static int loops(void)
{
    int i, total = 0;
    for (i = 0; i < 10; i++)
        total += ({ if (i == 1) continue; if (i == 4) break; i; });
    CHECK(5, total);

    /* In a condition or a step, these belong to the loop around. */
    for (i = 0; i < 10; i++)
        while (({ if (i == 2) break; if (i < 2) continue; 1; }))
            total = 0;
    CHECK(2, i);
    while (hide(1))
        for (;; ({ break; }))
            i++;
    CHECK(3, i);

    /* A condition with labels and loops of its own is made once on each turn. */
    i = 0;
    while (({ int n = 0; again: if (++n < 3) goto again; while (({ n < 5; })) n++; i < n; }))
        i++;
    CHECK(5, i);

    i = 0;
back:
    total += ({ if (++i < 3) goto back; i; });
    switch (({ int n; switch (i) { case 3: n = 1; break; default: n = 2; } n; })) {
    case 1:
        total += ({ if (i == 3) break; 100; });
    default:
        total = 0;
    }
    return total;
}

int main(void)
{
    struct big b = {{1, 2, 3, 4, 5}};
    struct { unsigned narrow : 3; } bits = {1};
    int i = 0;

    CHECK(-1, ({ i = 0; bits.narrow; }) - 2);
    CHECK(7, MAX(hide(7), 3));
    CHECK_FLOAT(2.5, MAX(1.5, hide_double(2.5)));
    CHECK(6, ({ int a = ({ int a = 2; a; }); a * ({ 3; }); }));
    CHECK(1, sizeof ({ char c = effect(); c; }));
    CHECK(sizeof(long *), sizeof ({ b.items; }));
    CHECK(5, ({ struct big copy = b; copy; }).items[4]);
    CHECK(78, firsts(({ struct big t = {{7}}; t; }), ({ struct big t = {{8}}; t; })));
    b = ({ struct big t = b; t.items[0] = 9; t; });
    CHECK(92, b.items[0] * 10 + b.items[1]);
    CHECK(1, ({ static int calls; ++calls; }));
    CHECK(2, sizeof(({ static short unevaluated = (short){1}; unevaluated; })));

    ({ });
    ({ i++; if (i) i++; });
    hide(1) ? ({ i++; (void)0; }) : (void)effect();
    CHECK(3, i);
    CHECK(4, (({ i++; }), i));
    CHECK(1, 1 ? 1 : ({ dead: effect(); goto dead; 0; }));
    CHECK(0, 0 && ({ for (;;) effect(); 1; }));
    CHECK(0, effects);

    CHECK(10, leaves(0));
    CHECK(20, leaves(1));
    CHECK(3, leaves(2));
    CHECK(40, leaves(3));
    CHECK(3, leaves(4));
    CHECK(50, leaves(5));
    CHECK(60, leaves(6));
    CHECK(8, loops());
    return finish();
}
