/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
short long a; /* verify: refuse */
