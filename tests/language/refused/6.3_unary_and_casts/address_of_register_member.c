/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
void f(void) { register struct { int m; } s; &s.m; } /* verify: refuse */
