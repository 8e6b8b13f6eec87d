/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
struct s { int m; } g(void);
void f(void) { g().m = 1; } /* verify: refuse */
