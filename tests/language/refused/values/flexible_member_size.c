/* verify: role=typecheck */
struct s { int n, a[]; } *p;
int size = sizeof p->a; /* verify: refuse */
