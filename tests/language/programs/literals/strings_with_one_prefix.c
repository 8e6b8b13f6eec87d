/* Literals that agree up to a null, or differ only in width, keep their own contents. */
/* verify: role=irgen feature=string-literals feature=wide-characters */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    const char *first = "ab\0cd", *second = "ab\0ef", *third = "ab", *narrow = "a";
    const int *wide = L"a";
    printf("%s %s %s\n", first + 3, second + 3, third);
    printf("%d %d %d %d\n", narrow[0], narrow[1], wide[0], wide[1]);
    return 0;
}
