/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(long);
void f(a) int a; { } /* verify: refuse */
