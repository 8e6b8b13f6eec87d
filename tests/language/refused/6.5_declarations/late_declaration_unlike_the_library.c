/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(void) { malloc(1); }
double malloc(); /* verify: refuse */
