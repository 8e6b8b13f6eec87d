/* verify: role=lex flags="-std=c89 -pedantic-errors" */
double a = 1.0u; /* verify: refuse */
