/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(void) { register int g(void); } /* verify: refuse */
