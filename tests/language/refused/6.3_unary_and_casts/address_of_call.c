/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
int g(void);
void f(void) { &g(); } /* verify: refuse */
