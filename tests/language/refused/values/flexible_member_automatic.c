/* verify: role=symbols */
struct s { int n, a[]; };
void f(void) { struct s x = {1, {2}}; } /* verify: refuse */
