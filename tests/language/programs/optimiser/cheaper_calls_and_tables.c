/* Cheaper library calls and tables for switches give the same output, values and errno. */
/* verify: role=pass feature=optimisation feature=calls */
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include "../check.h"

static const char *name(long n)
{
    switch (n) {
    case -2: return "minus two";
    case -1: return "minus one" + 6;
    case 1: return 0;
    case 2: return "two";
    }
    return "other";
}

static double weight(unsigned n)
{
    int whole = -7;
    float part = 0.5f;
    switch (n) {
    case 10: whole = 1; break;
    case 11: part = -0.25f; break;
    case 12: case 13: whole = 4, part = 0; break;
    default: whole = n;
    }
    return whole + part;
}

int main(void)
{
    char text[8];
    double x = hide_double(3);
    printf("a line\n"), printf("%s\n", "50%"), printf("%c", 'c' + 256), printf("%s", "%d\n");
    printf("\n"), printf(""), printf("%%\n"), printf("no end, "), printf("cut\n\0off\n");
    fprintf(stdout, "x"), fprintf(stdout, "%c", 'y'), fprintf(stdout, "%s", "z"), fprintf(stdout, "!\n");
    CHECK(4, printf("%s\n", "abc"));
    sprintf(text, "%s", "ab\377d" + hide(0));
    CHECK(0, memcmp(text, "ab\377d", 4) != 0);
    CHECK(1, memcmp(text, "ba", 2) < 0);
    CHECK(1, !memcmp(text + 1, "b\377", 2));
    CHECK(1, strncmp(text + 2, "z", 1) > 0);
    CHECK(1, strcmp("", text) < 0);
    CHECK(0, strcmp(text + 4, ""));
    sprintf(text, "q");
    CHECK_STRING("q", text);
    CHECK_FLOAT(9, pow(-x, 2));
    CHECK_FLOAT(27, pow(x, 3));
    CHECK_FLOAT(-1, floor(cos(x)) + floor(sin(x)));
    errno = 0, x = log(-1.0);
    CHECK(EDOM, errno);
    errno = 0, x = exp(1000.0);
    CHECK(ERANGE, errno);
    CHECK_STRING("one", name(hide(-1)));
    CHECK_STRING("other", name(hide(0)));
    CHECK_STRING("other", name(hide_long((1L << 32) + 2)));
    CHECK(1, name(hide(1)) == 0);
    CHECK_FLOAT(1.5, weight(hide(10)));
    CHECK_FLOAT(-7.25, weight(hide(11)));
    CHECK_FLOAT(4, weight(hide(13)));
    CHECK_FLOAT(9.5, weight(hide(9)));
    CHECK_FLOAT(14.5, weight(hide(14)));
    return finish();
}
