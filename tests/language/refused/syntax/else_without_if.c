/* verify: role=parse flags="-std=c89 -pedantic-errors" */
void f(void) { else ; } /* verify: refuse */
