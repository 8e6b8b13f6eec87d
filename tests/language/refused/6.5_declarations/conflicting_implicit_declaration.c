/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(void) { g(); }
double g(void); /* verify: refuse */
