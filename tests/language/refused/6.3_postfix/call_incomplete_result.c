/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
struct s g(void);
void f(void) { g(); } /* verify: refuse */
