/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
extern void a[2]; /* verify: refuse */
