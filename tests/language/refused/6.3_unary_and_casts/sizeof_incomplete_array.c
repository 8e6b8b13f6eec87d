/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
extern int b[];
int a = sizeof b; /* verify: refuse */
