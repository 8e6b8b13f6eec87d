/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
struct s s = {1}; /* verify: refuse */
