/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
void f(void) { (int[2])0; } /* verify: refuse */
