/* verify: role=lex flags="-std=c89 -pedantic-errors" refuse=2 */
char *s = "abc;
