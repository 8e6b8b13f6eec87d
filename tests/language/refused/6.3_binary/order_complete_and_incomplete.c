/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
int (*p)[], (*q)[2];
void f(void) { p < q; } /* verify: refuse */
