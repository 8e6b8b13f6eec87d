/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(void) { missing = 1; } /* verify: refuse */
