/* verify: role=parse flags="-std=c89 -pedantic-errors" */
void f(void) { switch (1) case 1 ... 2: ; } /* verify: refuse */
