/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
typedef int t = 1; /* verify: refuse */
