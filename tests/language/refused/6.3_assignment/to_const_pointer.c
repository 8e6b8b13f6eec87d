/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
int *const p = 0;
void f(void) { p = 0; } /* verify: refuse */
