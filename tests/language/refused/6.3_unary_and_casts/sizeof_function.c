/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
int g(void);
int a = sizeof g; /* verify: refuse */
