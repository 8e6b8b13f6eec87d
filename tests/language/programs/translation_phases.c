/* Trigraphs, line splices, comments, #line and the predefined macros. */
??=include "check.h"
#def\
ine SPLICED 1\
2
#define ACROSS 3 /* a comment does not
                    end a directive */ + 4
#define HERE __LINE__

int main(void)
??<
    int array??(2??) = ??<5, 3??>;
    CHECK(13, __LINE__);
    CHECK(7, array??(0??) ??! array[1]);
    CHECK(-7, ??-(5 ??' 3));
    CHECK(10, '??/n');
    CHECK_STRING("?#", "???=");
    CHECK(4, sizeof "?\?=");
    CHECK(12, SPLI??/
CED);
    CHECK_STRING("ab", "a\
b");
    CHECK(7, ACROSS);
    CHECK(6, array[0] +\
= 1);
    CHECK(2, 4 //* two slashes start no comment */ 2
    );
    CHECK(1, /\
* spliced *\
/ 1);
    CHECK(31, HERE);
    CHECK(1, __STDC__);
    CHECK(12, sizeof __DATE__);
    CHECK(':', __TIME__[2]);
    CHECK(3, __x86_64__ + __LP64__ + __linux__);
#line 500
    CHECK(500, __LINE__);
#define PLACE 70 "renamed.c"
#line PLACE
    CHECK(70, __LINE__);
    CHECK_STRING("renamed.c", __FILE__);
    return finish();
??>

/* verify: role=gate role=preprocess feature=trigraphs feature=line-splices feature=comments */
/* verify: feature=line-control feature=predefined-macros */
/* verify: flags="-std=c89 -pedantic-errors" */
