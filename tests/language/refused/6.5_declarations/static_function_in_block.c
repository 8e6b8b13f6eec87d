/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(void) { static int g(void); } /* verify: refuse */
