/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(void) { return 1; } /* verify: refuse */
