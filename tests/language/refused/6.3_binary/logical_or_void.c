/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
void f(void) { 0 || f(); } /* verify: refuse */
