/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(void) { case 1: ; } /* verify: refuse */
