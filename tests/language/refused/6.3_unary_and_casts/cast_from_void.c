/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
void f(void) { (int)(void)0; } /* verify: refuse */
