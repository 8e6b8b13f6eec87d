/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
struct s { float m : 2; }; /* verify: refuse */
