/* verify: role=lex flags="-std=c89 -pedantic-errors" */
double a = 1e+; /* verify: refuse */
