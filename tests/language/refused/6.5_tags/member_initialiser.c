/* verify: role=parse flags="-std=c89 -pedantic-errors" */
struct s { int m = 1; }; /* verify: refuse */
