/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
int a[2] = {1, 2, 3}; /* verify: refuse */
