/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
struct s { int m : -1; }; /* verify: refuse */
