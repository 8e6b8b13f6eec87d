/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(void) { int a; int a; } /* verify: refuse */
