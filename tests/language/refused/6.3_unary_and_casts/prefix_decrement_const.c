/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
const int *p;
void f(void) { --*p; } /* verify: refuse */
