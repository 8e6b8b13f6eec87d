/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
int *p;
void f(void) { 1 - p; } /* verify: refuse */
