/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
int a = sizeof(struct s); /* verify: refuse */
