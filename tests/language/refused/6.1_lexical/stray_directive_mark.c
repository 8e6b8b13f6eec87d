/* verify: role=lex flags="-std=c89 -pedantic-errors" */
int a; # define B 1 /* verify: refuse */
