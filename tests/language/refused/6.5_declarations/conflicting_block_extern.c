/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int a;
void f(void) { extern long a; } /* verify: refuse */
