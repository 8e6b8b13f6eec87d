/* verify: role=parse flags="-std=c89 -pedantic-errors" */
void f(void) { int a; a = 1 } /* verify: refuse */
