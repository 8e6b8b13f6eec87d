/* verify: role=normalize flags="-std=c89 -pedantic-errors" */
void f(void) { for (int i = 0; i < 1; i++) ; } /* verify: refuse */
