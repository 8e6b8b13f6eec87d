/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
typedef int t;
int t; /* verify: refuse */
