/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
int a[-1]; /* verify: refuse */
