/* A typedef name can be redeclared in every position, and returns when the scope ends. */
/* verify: role=parse feature=typedefs feature=scopes */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

typedef char T;
typedef T Row[3], Open[];
struct T { T T; T after; };
struct bits { unsigned T : 3; const : 2; };
static int in_prototype(long T);
static T after_prototype;
static int in_prototype(long T) { return sizeof(T); }
static int same_name(T T) { return T * 2; }
static int takes_function(int (T));
static int takes_function(int (*function)(char)) { return function(4); }
static int nested_prototype(int (*function)(long T), T value) { return function(value) + sizeof(T); }
static int (*in_result(int unused))(long T) { T local = unused; return local ? 0 : in_prototype; }
static int as_label(void) { goto T; T: return sizeof(T); }

int main(void)
{
    struct T object, *pointer = &object;
    Open two = {1, 2}, three = {1, 2, 3};
    object.T = 3;
    CHECK(3, pointer->T);
    CHECK(8, in_result(0)(0));
    CHECK(8, takes_function(same_name));
    CHECK(9, nested_prototype(in_prototype, 0));
    CHECK(2, as_label() + sizeof after_prototype);
    CHECK(8, sizeof two + sizeof three + sizeof(Row));
    { int T = 5, x = 2; T * x; CHECK(4, (T) - 1); }
    { T * x; CHECK(8, sizeof x); CHECK(-1, (T) - 1); }
    { long T = sizeof(T); CHECK(8, T); }
    { T T = 1, other = T + 1; CHECK(2, other); }
    { int T[sizeof(T) + 1]; CHECK(8, sizeof T); }
    { unsigned T; CHECK(4, sizeof(T)); }
    { T (T); T = 6; CHECK(6, T); }
    { const T (x) = 2; CHECK(1, sizeof x); }
    { typedef long T; T x; CHECK(8, sizeof x); }
    { typedef T *T; T x; CHECK(1, sizeof *x); }
    { enum { T = sizeof(T) + 6, NEXT = T + 1 }; CHECK(8, NEXT); }
    { int T = 0; { typedef short T; T x; CHECK(2, sizeof x); } T++; CHECK(1, T); }
    if (hide(1)) { int T = 1; CHECK(1, T); }
    CHECK(1, sizeof(T));
    return finish();
}
