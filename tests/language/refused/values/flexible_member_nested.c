/* verify: role=typecheck */
struct s { int n, a[]; };
struct s x[1] = {{1, {2}}}; /* verify: refuse */
