/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
long long a; /* verify: refuse */
