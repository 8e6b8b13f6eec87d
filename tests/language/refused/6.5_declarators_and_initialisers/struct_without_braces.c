/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
struct s { int m; } s = 1; /* verify: refuse */
