/* Narrow and wide string literals: escapes, concatenation and array initialisation. */
/* verify: role=normalize feature=string-literals feature=wide-characters */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

static char exact[3] = "abc", padded[6] = "ab", braced[] = {"xyz"}, rows[][4] = {"one", "to"};
static int wide[] = L"a\x1234" L"\377";

int main(void)
{
    char local[12] = "hi";
    unsigned char bytes[] = "\xff\0z";
    int wide_local[4] = L"ok";
    CHECK_STRING("\7\10\14\12\15\11\13\134\42", "\a\b\f\n\r\t\v\\\"");
    CHECK_STRING("c", "abc" + 2);
    CHECK(7, sizeof "ab" "" "cdef");
    CHECK(3, sizeof "\x1" "2");
    CHECK('4', "\1234"[1]);
    CHECK('8', "\08"[1]);
    CHECK('b', 1["abc"]);
    CHECK(-1, *"\xff");
    CHECK(8, sizeof "/* x */");
    CHECK(4, sizeof *&"abc");
    CHECK('c', exact[hide(2)]);
    CHECK(0, padded[5] | local[hide(11)]);
    CHECK(4, sizeof braced);
    CHECK_STRING("to", rows[1]);
    CHECK(255 + 'z', bytes[0] + bytes[2]);
    CHECK(16, sizeof wide);
    CHECK(0x1234 + 255, wide[1] + wide[2]);
    CHECK(255, L'\xff');
    CHECK(0x12345, L"x\x12345"[hide(1)]);
    CHECK('k', wide_local[1] + wide_local[3]);
    return finish();
}
