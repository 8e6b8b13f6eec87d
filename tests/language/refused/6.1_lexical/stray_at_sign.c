/* verify: role=lex flags="-std=c89 -pedantic-errors" */
int a = 1 @ 2; /* verify: refuse */
