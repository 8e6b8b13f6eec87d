/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
int a[0]; /* verify: refuse */
