/* verify: role=parse flags="-std=c89 -pedantic-errors" */
typedef int t;
void f(void) { int t; { t a; } } /* verify: refuse */
