/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
void *p;
void f(void) { p += 1; } /* verify: refuse */
