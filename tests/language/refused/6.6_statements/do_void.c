/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
void f(void) { do ; while (f()); } /* verify: refuse */
