/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
typedef int f(void) { } /* verify: refuse */
