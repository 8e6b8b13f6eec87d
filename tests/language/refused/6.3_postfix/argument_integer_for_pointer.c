/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
int g(int *);
void f(void) { g(1); } /* verify: refuse */
