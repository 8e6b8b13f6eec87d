/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
void f(void) { register int a; &a; } /* verify: refuse */
