/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
void f(void) { switch (1.0) ; } /* verify: refuse */
