/* verify: role=lex flags="-std=c89 -pedantic-errors" */
int a = 0b1; /* verify: refuse */
