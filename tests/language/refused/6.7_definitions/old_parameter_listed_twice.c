/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(a, a) { } /* verify: refuse */
