/* verify: role=parse flags="-std=c89 -pedantic-errors" */
typedef int t;
void f(a, t) { } /* verify: refuse */
