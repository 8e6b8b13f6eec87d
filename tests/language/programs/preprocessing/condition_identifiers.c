/* In #if, keywords, enumerators and uncalled macros are 0; defined expands nothing. */
/* verify: role=preprocess feature=conditional-inclusion feature=macros */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

enum { SEVEN = 7 };
#define CALL(x) 1
#define ALIAS MISSING
#define LOOP (LOOP + 2)

int main(void)
{
#if SEVEN == 0 && sizeof + int == 0 && (long) - 1 < 0 && !CALL && LOOP == 2
    printf("zeros %d\n", SEVEN);
#endif
#if defined ALIAS + defined(CALL) + defined MISSING + defined __LINE__ == 3
    printf("three defined\n");
#endif
    return 0;
}
