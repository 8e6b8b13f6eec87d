/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
void f(register int a) { &a; } /* verify: refuse */
