/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
void *p;
void f(void) { 1 ? p : f; } /* verify: refuse */
