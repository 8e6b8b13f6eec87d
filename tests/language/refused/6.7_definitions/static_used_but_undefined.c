/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
static void g(void); /* verify: refuse */
void f(void) { g(); }
