/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void g(void) { there: ; }
void f(void) { goto there; } /* verify: refuse */
