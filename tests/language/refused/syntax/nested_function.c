/* verify: role=parse flags="-std=c89 -pedantic-errors" */
void f(void) { void g(void) { } } /* verify: refuse */
