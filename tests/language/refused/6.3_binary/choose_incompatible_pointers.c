/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
int *p; char *q;
void f(void) { 1 ? p : q; } /* verify: refuse */
