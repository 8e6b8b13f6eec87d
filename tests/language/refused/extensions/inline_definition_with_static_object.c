/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
__inline__ int f(void) { static int a; return a; } /* verify: refuse */
