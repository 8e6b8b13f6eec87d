/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int a;
void f(void) { switch (a) case a: ; } /* verify: refuse */
