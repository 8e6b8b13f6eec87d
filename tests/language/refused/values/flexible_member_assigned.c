/* verify: role=typecheck */
struct s { int n, a[]; } *p;
void f(void) { p->a = p->a; } /* verify: refuse */
