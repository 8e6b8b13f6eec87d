/* Calls of the C library that the compiler expands, merges or drops. */
/* verify: role=irgen feature=optimisation */
/* verify: flags="-lm" */
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include "../check.h"

double sqrt(double), fabs(double);

struct triple { int a, b, c; };

static void blocks(void)
{
    char text[40] = "0123456789abcdefghijklmnopqrstuvwxyz";
    struct triple from = {1, 2, 3}, to;
    double one = hide_double(1.0);
    unsigned long bits;
    int *pointer = &from.b, *copy;
    CHECK(1, memmove(text + 1, text, 15) == text + 1);
    CHECK_STRING("00123456789abcdeghijklmnopqrstuvwxyz", text);
    memmove(text, text + 3, 19);
    CHECK_STRING("23456789abcdeghijkljklmnopqrstuvwxyz", text);
    memset(text + 1, 0x100 + '-', 15);
    memset(text, 'x', 0);
    memcpy(text, "y", 0);
    memset(text + 19, 0, 3);
    CHECK_STRING("2---------------jkl", text);
    CHECK_STRING("ab", strcpy(text, "ab\0cd"));
    CHECK('-', text[3]);
    memcpy(&bits, &one, sizeof bits);
    CHECK(0x3ff, bits >> 52);
    memcpy(&to, &from, sizeof to);
    CHECK(123, to.a * 100 + to.b * 10 + to.c);
    memset(&to, -1, sizeof to);
    CHECK(-3, to.a + to.b + to.c);
    memcpy(&copy, &pointer, sizeof copy);
    *copy = 7;
    CHECK(7, from.b);
}

static void readers(void)
{
    char text[8] = "abcdef";
    size_t index, before = strlen(text);
    text[4] = '\0';
    CHECK(64, before * 10 + strlen(text));
    text[4] = 'e';
    for (index = 0; index < strlen(text); index++)
        text[3] = '\0';
    CHECK(3, index);
    CHECK(2, strlen("ab\0cd"));
    CHECK(1, strlen("ab\0cd" + 4));
}

static void numbers(void)
{
    double x = hide_double(3.0), y = hide_double(-4.0), root;
    int c, wrong = 0;
    int (*volatile lower)(int) = tolower, (*volatile upper)(int) = toupper;
    CHECK(5, abs(hide(-5)));
    CHECK(1L << 40, labs(hide_long(-(1L << 40))));
    CHECK_FLOAT(4.0, fabs(y));
    CHECK(1, 1 / fabs(hide_double(-0.0)) > 0);
    errno = 0;
    CHECK_FLOAT(5.0, sqrt(x * x + y * y));
    CHECK_FLOAT(sqrt(hide_double(2.0)), sqrt(2.0));
    CHECK_FLOAT(sqrt(hide_double(3e-320)), sqrt(3e-320));
    CHECK(1, 1 / sqrt(hide_double(-0.0)) < 0);
    CHECK(0, errno);
    root = sqrt(x * y);
    CHECK(EDOM, errno);
    CHECK(1, root != root);
    for (c = -300; c < 300; c++)
        wrong += (tolower(c) != lower(c)) + (toupper(c) != upper(c));
    CHECK(0, wrong);
    CHECK(1000, tolower(1000));
}

int main(void)
{
    blocks();
    readers();
    numbers();
    exit(hide(0) ? (abort(), 1) : finish());
}
