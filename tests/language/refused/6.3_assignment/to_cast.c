/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
int a;
void f(void) { (int)a = 2; } /* verify: refuse */
