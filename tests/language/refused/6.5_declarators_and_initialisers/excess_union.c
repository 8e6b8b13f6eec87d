/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
union u { int m; char n; } u = {1, 2}; /* verify: refuse */
