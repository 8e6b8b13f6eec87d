/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
int g(void)(void); /* verify: refuse */
