/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
const char *p; int g(char *);
void f(void) { g(p); } /* verify: refuse */
