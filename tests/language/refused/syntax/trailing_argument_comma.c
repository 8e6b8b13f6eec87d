/* verify: role=parse flags="-std=c89 -pedantic-errors" */
int g();
void f(void) { g(1,); } /* verify: refuse */
