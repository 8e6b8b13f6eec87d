/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
int *p;
void f(void) { p = 1; } /* verify: refuse */
