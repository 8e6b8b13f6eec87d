/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
int __restrict *pointer; /* verify: refuse */
