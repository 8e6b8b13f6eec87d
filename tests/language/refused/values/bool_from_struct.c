/* verify: role=typecheck */
struct s { int m; } x;
void f(void) { _Bool b = x; } /* verify: refuse */
