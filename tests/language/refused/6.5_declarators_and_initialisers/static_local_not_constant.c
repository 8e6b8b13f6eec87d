/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
void f(int a) { static int b = a; } /* verify: refuse */
