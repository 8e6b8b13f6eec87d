/* verify: role=typecheck */
struct s { int m : 1; } x;
__typeof__(x.m) n; /* verify: refuse */
