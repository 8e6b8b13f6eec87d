/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(void) { void a; } /* verify: refuse */
