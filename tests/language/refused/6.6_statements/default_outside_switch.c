/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(void) { default: ; } /* verify: refuse */
