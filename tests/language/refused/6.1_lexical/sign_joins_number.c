/* verify: role=lex flags="-std=c89 -pedantic-errors" */
int a = 0xe+1; /* verify: refuse */
