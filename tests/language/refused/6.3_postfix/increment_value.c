/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
void f(void) { 1++; } /* verify: refuse */
