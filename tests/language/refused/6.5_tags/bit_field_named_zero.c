/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
struct s { int m : 0; }; /* verify: refuse */
