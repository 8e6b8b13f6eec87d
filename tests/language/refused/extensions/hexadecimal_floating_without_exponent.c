/* verify: role=lex flags="-std=c89 -pedantic-errors" */
double a = 0x1.8; /* verify: refuse */
