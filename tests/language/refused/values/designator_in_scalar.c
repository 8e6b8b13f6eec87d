/* verify: role=typecheck */
struct s { int m; } x = {.m.n = 1}; /* verify: refuse */
