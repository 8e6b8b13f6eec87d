/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
const void f(void) { } /* verify: refuse */
