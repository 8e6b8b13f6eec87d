/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(int a) { int a; } /* verify: refuse */
