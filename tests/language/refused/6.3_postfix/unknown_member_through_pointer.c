/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
struct s { int m; } *p;
void f(void) { p->other; } /* verify: refuse */
