/* verify: role=parse flags="-std=c89 -pedantic-errors" */
void f(void) { for (;) ; } /* verify: refuse */
