/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(a) int a = 1; { } /* verify: refuse */
