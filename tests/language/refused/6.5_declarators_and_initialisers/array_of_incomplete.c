/* verify: role=declarator flags="-std=c89 -pedantic-errors" */
extern struct s a[2]; /* verify: refuse */
