/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
static extern int a; /* verify: refuse */
