/* verify: role=parse flags="-std=c89 -pedantic-errors" */
typedef int t;
int a = t; /* verify: refuse */
