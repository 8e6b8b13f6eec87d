/* All fifteen standard headers, with a use of each. */
/* verify: role=preprocess role=link feature=library */
/* verify: flags="-std=c89 -pedantic-errors -lm" */
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include "check.h"

struct sample { char tag; double values[2]; };
static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
static void at_end(void) { fflush(stdout); }

int main(void)
{
    char buffer[offsetof(struct sample, values[1]) * 4];
    int numbers[] = {3, 1, 2}, evaluated = 0;
    time_t day = 86400;
    FILE *file = tmpfile();
    assert(++evaluated);
#define NDEBUG
#include <assert.h>
    assert(++evaluated);
    CHECK(1, evaluated);
    CHECK(64, sizeof buffer);
    CHECK(1, isdigit('7') && !isalpha('7') && toupper('a') == 'A');
    CHECK(LONG_MAX, strtol("99999999999999999999", NULL, 10));
    CHECK(ERANGE, errno);
    CHECK(141, FLT_MANT_DIG + DBL_MANT_DIG + LDBL_MANT_DIG);
    CHECK(1, 1 + DBL_EPSILON > 1 && 1 + LDBL_EPSILON / 2 == 1 && FLT_MIN > 0 && LDBL_MAX > DBL_MAX);
    CHECK(1, CHAR_MIN == -128 && INT_MIN < 0 && UINT_MAX + 1 == 0 && ULONG_MAX == (size_t)-1);
    CHECK_STRING(".", localeconv()->decimal_point);
    CHECK_FLOAT(1027, pow(hide(2), 10) + sqrt(hide(9)));
    CHECK(1, HUGE_VAL > DBL_MAX);
    CHECK(244, sizeof(jmp_buf) + sizeof(va_list) + sizeof(size_t) + sizeof(ptrdiff_t) + sizeof(wchar_t));
    signal(SIGINT, SIG_IGN);
    CHECK(0, raise(SIGINT));
    fprintf(file, "%s %5.2f %lu\n", "text", 2.5, ULONG_MAX);
    rewind(file);
    CHECK_STRING("text  2.50 18446744073709551615\n", fgets(buffer, sizeof buffer, file));
    qsort(numbers, 3, sizeof *numbers, ascending);
    CHECK(123, numbers[0] * 100 + numbers[1] * 10 + numbers[2]);
    CHECK(-1, div(hide(-7), 2).rem);
    CHECK(3, ldiv(hide(7), 2).quot);
    CHECK(4, strlen(strcat(strcpy(buffer, "ab"), "cd")));
    CHECK(2, gmtime(&day)->tm_mday);
    CHECK(0, atexit(at_end));
    return finish();
}
