/* verify: role=lex flags="-std=c89 -pedantic-errors" */
int a = 1f; /* verify: refuse */
