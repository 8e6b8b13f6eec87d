/* verify: role=lex flags="-std=c89 -pedantic-errors" */
int c = ''; /* verify: refuse */
