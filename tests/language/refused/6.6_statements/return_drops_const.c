/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
char *f(const char *p) { return p; } /* verify: refuse */
