/* verify: role=parse flags="-std=c89 -pedantic-errors" */
struct s { int m; };
struct s x = {.m = 1}; /* verify: refuse */
