/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
int g(void)[2]; /* verify: refuse */
