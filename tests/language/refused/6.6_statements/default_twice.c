/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(void) { switch (1) { default: default: ; } } /* verify: refuse */
