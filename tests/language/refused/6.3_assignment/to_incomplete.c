/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
struct s *p;
void f(void) { *p = *p; } /* verify: refuse */
