/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
struct s { struct t m; }; /* verify: refuse */
