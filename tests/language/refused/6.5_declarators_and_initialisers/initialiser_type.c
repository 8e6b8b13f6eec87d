/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
int *p = 1; /* verify: refuse */
