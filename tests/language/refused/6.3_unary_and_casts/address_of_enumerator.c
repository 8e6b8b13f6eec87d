/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
enum { A };
void f(void) { &A; } /* verify: refuse */
