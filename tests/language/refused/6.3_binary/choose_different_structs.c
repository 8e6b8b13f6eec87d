/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
struct s { int m; } s; struct t { int m; } t;
void f(void) { 1 ? s : t; } /* verify: refuse */
