/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
int sum(int items[static 3]); /* verify: refuse */
