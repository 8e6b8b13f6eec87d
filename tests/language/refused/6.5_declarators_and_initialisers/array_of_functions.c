/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
int a[2](void); /* verify: refuse */
