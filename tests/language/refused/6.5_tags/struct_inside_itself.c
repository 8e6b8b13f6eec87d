/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
struct s { struct s { int m; } n; }; /* verify: refuse */
