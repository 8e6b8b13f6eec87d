/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
void v(void); int g();
void f(void) { g(v()); } /* verify: refuse */
