/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
int a[2], b[2];
void f(void) { a = b; } /* verify: refuse */
