/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
struct s { int m : 2; } s;
void f(void) { &s.m; } /* verify: refuse */
