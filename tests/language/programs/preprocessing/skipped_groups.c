/* In a skipped group, only the names of conditional directives are looked at. */
/* verify: role=preprocess feature=conditional-inclusion */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
#if 0
#if 1 +* (
#error nested
#elif )
#else
#include <no such header>
#endif
#define 3 4
#line none
    1.2.3 08 0x @ "/*"
#elif 1
    printf("second\n");
#else
    printf("third\n");
#endif
    return 0;
}
