/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
long char a; /* verify: refuse */
