/* verify: role=lex flags="-std=c89 -pedantic-errors" */
int a = 08; /* verify: refuse */
