/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
struct s { int m : 1.0; }; /* verify: refuse */
