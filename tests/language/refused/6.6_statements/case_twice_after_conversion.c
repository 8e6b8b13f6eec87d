/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(void) { switch (1U) { case -1: case 0xffffffff: ; } } /* verify: refuse */
