/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
int char a; /* verify: refuse */
