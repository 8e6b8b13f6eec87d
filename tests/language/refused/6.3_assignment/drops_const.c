/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
void *p; const int *q;
void f(void) { p = q; } /* verify: refuse */
