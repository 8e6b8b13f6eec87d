/* Words that resemble keywords, prefixes or later keywords are identifiers. */
/* verify: role=lex feature=tokens */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    int integer = 1, do_ = 2, If = 3, sizeofint = 4, L = 5, e1 = 6;
    int restrict = 7, asm = 8, typeof = 9, bool = 10, linux = 11, u8 = 12;
    printf("%d %d\n", integer + do_ + If + sizeofint, L + L'a' + e1);
    printf("%d\n", restrict + asm + typeof + bool + linux + u8);
    return 0;
}
