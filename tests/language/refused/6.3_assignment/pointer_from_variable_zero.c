/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
int *p; const int zero = 0;
void f(void) { p = zero; } /* verify: refuse */
