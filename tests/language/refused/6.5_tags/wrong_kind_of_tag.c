/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
struct s { int m; };
union s a; /* verify: refuse */
