/* The bytes of a multi-character constant pack without spreading their signs. */
/* verify: role=normalize feature=character-constants */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    printf("%d %d %d\n", 'a\377', '\377a', '\0\377');
    printf("%d %d\n", 'abcd', '\377\377\377\376');
    printf("%d %d %d\n", '\1011', '\18', '/*');
    return 0;
}
