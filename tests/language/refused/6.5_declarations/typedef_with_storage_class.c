/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
typedef static int t; /* verify: refuse */
