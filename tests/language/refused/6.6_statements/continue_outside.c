/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(void) { while (0) ; continue; } /* verify: refuse */
