/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
int *volatile volatile p; /* verify: refuse */
