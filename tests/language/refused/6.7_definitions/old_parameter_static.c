/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(a) static int a; { } /* verify: refuse */
