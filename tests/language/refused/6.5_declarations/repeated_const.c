/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
const const int a; /* verify: refuse */
