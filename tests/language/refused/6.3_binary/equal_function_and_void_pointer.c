/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
void *p;
void f(void) { p == f; } /* verify: refuse */
