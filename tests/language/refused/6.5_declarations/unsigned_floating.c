/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
unsigned double a; /* verify: refuse */
