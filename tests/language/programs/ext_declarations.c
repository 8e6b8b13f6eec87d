// Line comments, declarations after statements and in for, and anonymous unions.
/* verify: role=parse role=symbols feature=mixed-declarations feature=anonymous-members */
/* verify: feature=line-comments */
#include "check.h"

typedef char T;
struct value { char tag; union { int whole; double real; union { char byte; }; }; int after; };
static struct value global = {1, {2}, 3};

int main(void)
{
    int i = 50, total = 0; // a /* here opens nothing
    // A splice continues the comment: \
    total = 1000;
    for (int i = 0, step = 2; i < 6; i += step) total += i;
    CHECK(56, total + i);
    int late = total * 2;
    CHECK(12, late);
    for (int i = 0; i < 1; i++) { int i = 9; CHECK(9, i); }
    for (long T = 0; T < 1; T++) if (T == 0) CHECK(8, sizeof(T));
    T after_loop = 1;
    CHECK(1, sizeof after_loop);
    { total = i; int i = 3; CHECK(53, total + i); }
    CHECK(3, sizeof "//");
    struct value local = global, *pointer = &local;
    CHECK(24, sizeof local);
    CHECK(23, local.whole * 10 + local.after);
    pointer->whole = 0x141;
    CHECK('A', pointer->byte);
    CHECK(8, (char *)&local.real - (char *)&local);
    return finish();
}
