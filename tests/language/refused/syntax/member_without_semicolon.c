/* verify: role=parse flags="-std=c89 -pedantic-errors" */
struct s { int m }; /* verify: refuse */
