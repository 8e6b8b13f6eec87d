/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
__extension__ struct s { int m; int n[]; int o; }; /* verify: refuse */
