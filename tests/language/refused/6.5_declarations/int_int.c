/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
int int a; /* verify: refuse */
