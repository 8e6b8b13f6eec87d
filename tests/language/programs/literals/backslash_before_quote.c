/* The parity of a run of backslashes decides whether a quote ends the literal. */
/* verify: role=lex role=normalize feature=string-literals */
/* verify: flags="-std=c89 -pedantic-errors" */
int printf(const char *, ...);

int main(void)
{
    printf("%s|%s|%s\n", "\\", "\\\"", "\\\\" "n");
    printf("%s|%s\n", "\\x41\\101", "\134n");
    printf("%s|%c%c\n", "\42, \42", '\\', '\'');
    return 0;
}
