/* verify: role=lex flags="-std=c89 -pedantic-errors" */
int a ## b; /* verify: refuse */
