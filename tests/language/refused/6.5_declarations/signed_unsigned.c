/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
signed unsigned a; /* verify: refuse */
