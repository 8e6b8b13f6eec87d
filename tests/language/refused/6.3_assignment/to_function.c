/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
void f(void) { f = 0; } /* verify: refuse */
