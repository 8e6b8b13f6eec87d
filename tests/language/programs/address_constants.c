/* Addresses in static initialisers. */
/* verify: role=consteval role=emit feature=constant-expressions feature=initialisers */
/* verify: feature=pointers */
/* verify: flags="-std=c89 -pedantic-errors" */
#include "check.h"

int atoi(const char *);
int numbers[2][3] = {{1, 2, 3}, {4, 5, 6}};
static struct record { char tag; long values[3]; struct record *self; } record = {'r', {7, 8, 9}, &record};
static int *element = &numbers[1][2], *sum = 1 + numbers[1], *before = &numbers[0][2] - 2;
static int *const chosen = 1 ? *numbers + 1 : 0, *null = 2 - 2;
static long *member = &(&record)->values[1], *decayed = record.values + 2;
static char *bytes = (char *)&record + 8, *text = "abcdef" + 2, *indexed = &"xyz"[1];
static const char *const words[] = {"zero", "one", 0};
static int (*const library[])(const char *) = {atoi, &atoi, *atoi};
static char *absolute = (char *)4096 + 1;
static unsigned long offset = (unsigned long)&((struct record *)0)->values[2];

int main(void)
{
    static int local = 11, *to_local = &local, **to_pointer = &element;
    CHECK(651, *element * 100 + *sum * 10 + *before);
    CHECK(2, *chosen);
    CHECK(1, null == 0);
    CHECK(17, *member + *decayed);
    CHECK(7, *(long *)bytes);
    CHECK('r', record.self->self->tag);
    CHECK_STRING("cdef", text);
    CHECK_STRING("yz", indexed);
    CHECK_STRING("one", words[hide(1)]);
    CHECK(42, library[hide(2)]("42"));
    CHECK(1, library[hide(1)] == atoi);
    CHECK(4097, absolute);
    CHECK(24, offset);
    CHECK(17, *to_local + **to_pointer);
    return finish();
}
