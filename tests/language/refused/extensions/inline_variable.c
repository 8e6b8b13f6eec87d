/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
__inline__ int a; /* verify: refuse */
