/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
struct s { int m; } s; int g(int);
void f(void) { g(s); } /* verify: refuse */
