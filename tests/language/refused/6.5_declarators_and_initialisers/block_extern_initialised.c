/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(void) { extern int a = 1; } /* verify: refuse */
