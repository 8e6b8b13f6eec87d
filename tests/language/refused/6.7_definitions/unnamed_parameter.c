/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(int) { } /* verify: refuse */
