/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
struct s { int m; };
struct s { int m; }; /* verify: refuse */
