/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
struct s { int m; char m; }; /* verify: refuse */
