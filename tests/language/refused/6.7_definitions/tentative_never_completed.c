/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
struct s a; /* verify: refuse */
