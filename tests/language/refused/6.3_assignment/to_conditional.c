/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
int a;
void f(void) { (1 ? a : a) = 2; } /* verify: refuse */
