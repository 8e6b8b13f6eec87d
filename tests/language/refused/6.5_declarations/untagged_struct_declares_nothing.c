/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
struct { int m; }; /* verify: refuse */
