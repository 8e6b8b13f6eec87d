/* verify: role=parse flags="-std=c89 -pedantic-errors" */
struct s { static int m; }; /* verify: refuse */
