/* verify: role=typecheck flags="-std=c89 -pedantic-errors" */
int a = sizeof(void); /* verify: refuse */
