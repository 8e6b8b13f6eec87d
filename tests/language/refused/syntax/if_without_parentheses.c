/* verify: role=parse flags="-std=c89 -pedantic-errors" */
void f(void) { if 1 ; } /* verify: refuse */
