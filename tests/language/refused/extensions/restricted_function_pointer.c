/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
void (*__restrict callback)(void); /* verify: refuse */
