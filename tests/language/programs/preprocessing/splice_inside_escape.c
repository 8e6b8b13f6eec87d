/* A splice may fall inside an escape sequence, even just after its backslash. */
/* verify: role=gate role=lex feature=line-splices feature=string-literals */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    const char *newline = "a\\
nb";
    int octal = '\1\
01', hexadecimal = '\x\
4\
2';
    printf("%s %d %d\n", newline, octal, hexadecimal);
    return 0;
}
