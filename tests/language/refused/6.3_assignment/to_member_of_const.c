/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
const struct s { int m; } *p;
void f(void) { p->m = 1; } /* verify: refuse */
