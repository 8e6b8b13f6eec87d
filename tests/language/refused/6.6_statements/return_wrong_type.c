/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
int *f(void) { return 1; } /* verify: refuse */
