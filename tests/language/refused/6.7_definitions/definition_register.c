/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
register int f(void) { } /* verify: refuse */
