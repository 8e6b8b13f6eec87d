/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
typedef int t[2];
t g(void); /* verify: refuse */
