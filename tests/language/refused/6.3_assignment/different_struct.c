/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
struct s { int m; } s; struct t { int m; } t;
void f(void) { s = t; } /* verify: refuse */
