/* verify: role=normalize flags="-std=c89 -pedantic-errors" */
void f(void) { f(); int a; } /* verify: refuse */
