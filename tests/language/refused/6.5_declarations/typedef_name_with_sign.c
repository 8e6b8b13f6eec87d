/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
typedef int t;
t unsigned a; /* verify: refuse */
