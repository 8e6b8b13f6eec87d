/* verify: role=parse flags="-std=c89 -pedantic-errors" */
struct s { __inline__ int m; }; /* verify: refuse */
