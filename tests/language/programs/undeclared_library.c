/* Old code calls the library without declaring it, and gets the library's types as with gcc. */
/* verify: role=symbols feature=undeclared-library */
/* verify: flags="-std=c89 -pedantic-errors -lm" */
#include "check.h"

static void declares_in_a_block(void) { char *strstr(); CHECK_STRING("b", strstr("ab", "b")); }

static void uses_the_library(void)
{
    unsigned char bytes[4];
    char *text = malloc(hide(8));
    int whole = strlen("abc");

    CHECK(1, memset(bytes, 0, hide(4)) == (void *)bytes);
    CHECK(0, strlen(bytes));
    CHECK_STRING("bc", strcpy(text, "abc") + 1);
    CHECK('c', *strchr(text, 'c'));
    CHECK_STRING("c", strstr(text, "c"));
    CHECK(3, whole);
    CHECK(8, sizeof strlen(text));
    CHECK_FLOAT(3.0, sqrt(hide(9)));
    CHECK_FLOAT(0.25, pow(2, hide(-2)));
    CHECK(1L << 40, labs(hide_long(-(1L << 40))));
    free(text);
    (void)(hide(1) || abort());
    if (hide(0))
        exit();
}

static void uses_its_own(void)
{
    CHECK('x', log("x"));
    CHECK_STRING("own", strpbrk("a", "b"));
}

/* Declarations that come late agree with the calls. */
void *malloc(unsigned long);
double sqrt(double);
void exit(int);

log(message) char *message; { return *message; }
char *strpbrk(const char *text, const char *set) { return text == set ? 0 : "own"; }

int main(void)
{
    declares_in_a_block();
    uses_the_library();
    uses_its_own();
    return finish();
}
