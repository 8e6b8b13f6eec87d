/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
struct s { int m, n; };
void f(void) { switch (1) case (long)&((struct s *)0)->n: ; } /* verify: refuse */
