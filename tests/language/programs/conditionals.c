/* #if arithmetic and skipped groups. Each group that must be taken sets one bit. */
/* verify: role=preprocess feature=conditional-inclusion */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

#define TWO 2
#define SQUARE(x) ((x) * (x))

static int taken = 0
#if TWO + 3 * 4 == 14 && SQUARE(TWO) == 4 && -7 / 2 == -3 && -7 % 2 == -1 && (6 & 3 | 8 ^ 1) == 11
    | 1
#endif
#if defined TWO && defined(SQUARE) && !defined UNKNOWN && UNKNOWN == 0 && !int && !SQUARE
    | 2
#endif
#if -1 < 0 && -1 > 0U && (1 ? -1 : 0U) > 0 && ~0U >> 63 == 1 && -8 >> 1U < 0 && (0U < 1) - 2 < 0
    | 4
#endif
#if 2147483647 + 1 > 0 && -0x80000000 < 0 && 0xffffffffffffffff + 1 == 0 && 010 == 8L
    | 8
#endif
#if (1 || 1 / 0) && !(0 && 1 % 0) && (1 ? 2 : 1 / 0) && 'a' == 97 && '\377' < 0 && L'\n' == 10
    | 16
#endif
#if 0
#  unknown directive, 08 and 1.2.3 and @
#  include <missing.h>
#  if 1 +
#  else
#    error skipped
#  endif
/*
#else
*/
#elif TWO == 1
#  error first alternative
#elif TWO == 2
    | 32
#elif 1
#  error second alternative
#else
#  error last alternative
#endif
#
  /* comment */ # /* comment */ ifndef TWO
#else
    | 64
#endif
#pragma not_known_to_anyone
    ;

int main(void)
{
    CHECK(127, taken);
    return finish();
}
