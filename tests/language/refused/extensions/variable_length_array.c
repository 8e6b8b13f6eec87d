/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(int n) { int a[n]; } /* verify: refuse */
