/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
char *p; signed char *q;
void f(void) { p = q; } /* verify: refuse */
