/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
static void f(void) { }
static void f(void) { } /* verify: refuse */
