/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
double a;
void f(void) { a %= 2; } /* verify: refuse */
