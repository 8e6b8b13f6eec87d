/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
int *p; long a;
void f(void) { a += p; } /* verify: refuse */
