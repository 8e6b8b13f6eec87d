/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
struct s { int m; int n[0]; }; /* verify: refuse */
