/* verify: role=parse flags="-std=c89 -pedantic-errors" */
int (*f)(void) { } /* verify: refuse */
