/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
union u { void m; }; /* verify: refuse */
