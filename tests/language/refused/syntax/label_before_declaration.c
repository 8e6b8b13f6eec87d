/* verify: role=normalize flags="-std=c89 -pedantic-errors" */
void f(void) { here: int a; } /* verify: refuse */
