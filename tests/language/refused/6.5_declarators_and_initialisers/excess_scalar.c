/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
int a = {1, 2}; /* verify: refuse */
