/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
typedef int t;
typedef int t; /* verify: refuse */
