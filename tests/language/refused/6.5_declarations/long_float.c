/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
long float a; /* verify: refuse */
