/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
struct s { int m; } s;
void f(void) { while (s) ; } /* verify: refuse */
