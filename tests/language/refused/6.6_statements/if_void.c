/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
void f(void) { if (f()) ; } /* verify: refuse */
