/* verify: role=normalize flags="-std=c89 -pedantic-errors" */
struct s { }; /* verify: refuse */
