/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
__inline__ struct s { int m; }; /* verify: refuse */
