/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
union u { int m; };
void f(void) { (union u)1; } /* verify: refuse */
