/* Macro replacement: arguments, # and ##, and rescanning. */
/* verify: role=preprocess feature=macros feature=stringizing feature=token-pasting */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

#define QUOTE(x) #x
#define SPELL(x) QUOTE(x)
#define PASTE(a, b) a ## b
#define JOIN(a, b) PASTE(a, b)
#define SAME(x) x
#define SECOND(a, b) b
#define NOTHING
#define NO_PARAMETERS() 3
#define NOT_FUNCTION (2)
#define ONE 1
#define ONE /* the same again */ 1
#define MINUS -
#define TWICE(x) (2 * (x))
#define ALIAS TWICE
#define APPLY(macro, x) macro(x)
#define PAIR 4, 5
#define OPENS TWICE(
#define IN_STRING(x) "x"
#define self self+1
#define ping pong
#define pong ping
#define left(x) x*right
#define right(x) left(x)
#define HASHES # ## #

int main(void)
{
    int TWICE = 7, ONE2 = 8;
    CHECK(7, TWICE);
    CHECK(12, TWICE(TWICE
                    (3)));
    CHECK(6, ALIAS(NO_PARAMETERS( )));
    CHECK(8, SAME(TWICE)(4));
    CHECK(5, APPLY(SECOND, PAIR));
    CHECK(3, SECOND((1, 2), 3));
    CHECK(2, NOTHING NOT_FUNCTION);
    CHECK(8, PASTE(ONE, 2));
    CHECK(12, JOIN(ONE, 2));
    CHECK(1, PASTE(O, NE));
    CHECK(16, 1 PASTE(<, <) 4);
    CHECK(1, -MINUS 1);
    CHECK(3, 1 SAME(+)+2);
    CHECK(4, sizeof PASTE(L, ""));
    CHECK_FLOAT(1500, PASTE(1.5, e3));
    ONE2 = OPENS 21);
    CHECK(42, ONE2);
    CHECK_STRING("x", IN_STRING(y));
    CHECK_STRING("ONE", QUOTE(ONE));
    CHECK_STRING("a + b c", QUOTE(  a   +
                                  b/**/c ));
    CHECK_STRING("\"a\\n\" '\\'' '\"'", QUOTE("a\n" '\'' '"'));
    CHECK_STRING("self+1", SPELL(SAME(SAME(self))));
    CHECK_STRING("ping pong", SPELL(ping pong));
    CHECK_STRING("2*9*right", SPELL(left(2)(9)));
    CHECK_STRING("SAME(1)", SPELL(SAME(SAME)(1)));
    CHECK_STRING("0xe+ONE", SPELL(0xe+ONE));
    CHECK_STRING("##", SPELL(HASHES));
#undef ONE
#undef NEVER_DEFINED
    CHECK_STRING("ONE", SPELL(ONE));
    return finish();
}
