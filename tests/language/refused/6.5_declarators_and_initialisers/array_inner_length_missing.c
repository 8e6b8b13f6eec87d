/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
extern int a[2][]; /* verify: refuse */
