/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
struct s { struct { const int m; } inner; } a, b;
void f(void) { a = b; } /* verify: refuse */
