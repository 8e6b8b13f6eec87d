/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(void) { here: ; { here: ; } } /* verify: refuse */
