/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
struct s { int m; union { int n; }; }; /* verify: refuse */
