/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
const int a = 1;
void f(void) { a |= 1; } /* verify: refuse */
