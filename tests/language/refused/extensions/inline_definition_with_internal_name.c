/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
static int a;
__inline__ int f(void) { return a; } /* verify: refuse */
