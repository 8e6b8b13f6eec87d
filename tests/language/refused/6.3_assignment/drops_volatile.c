/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
int *p; volatile int *q;
void f(void) { p = q; } /* verify: refuse */
