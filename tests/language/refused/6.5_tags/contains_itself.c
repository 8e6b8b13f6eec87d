/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
struct s { struct s m; }; /* verify: refuse */
