/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
union u { int m; } u;
void f(void) { 0 || u; } /* verify: refuse */
