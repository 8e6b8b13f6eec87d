/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(void) { switch (1) case 1.0: ; } /* verify: refuse */
