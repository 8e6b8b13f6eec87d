/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
int g(int, ...);
void f(void) { g(); } /* verify: refuse */
