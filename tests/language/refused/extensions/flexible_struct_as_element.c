/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
__extension__ struct s { int m; int n[]; };
struct s several[2]; /* verify: refuse */
