/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
typedef const int t;
const t a; /* verify: refuse */
