/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(a) int a; struct s { int m; }; { } /* verify: refuse */
