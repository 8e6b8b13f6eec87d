/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
struct s { int m; } s;
void f(void) { 1 / s; } /* verify: refuse */
