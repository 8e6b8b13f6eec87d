/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
int a;
void f(void) { a.m; } /* verify: refuse */
