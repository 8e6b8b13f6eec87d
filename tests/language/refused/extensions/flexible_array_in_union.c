/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
__extension__ union u { int m; int n[]; }; /* verify: refuse */
