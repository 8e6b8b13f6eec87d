/* verify: role=typecheck */
struct s { int m; } x = {[0] = 1}; /* verify: refuse */
