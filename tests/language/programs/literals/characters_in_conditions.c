/* A character constant has the same value in #if as in the program. */
/* verify: role=preprocess feature=character-constants feature=conditional-inclusion */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
#if '\377' < 0 && '\x7f' == 127 && '\'' == 39 && '\\' == 92 && '\0' == 0
    printf("%d %d\n", '\377', '\\');
#endif
#if L'\377' == 255 && 'ab' == 0x6162
    printf("%d %d\n", L'\377', 'ab');
#endif
    return 0;
}
