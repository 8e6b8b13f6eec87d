/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
const char **p; char **q;
void f(void) { p = q; } /* verify: refuse */
