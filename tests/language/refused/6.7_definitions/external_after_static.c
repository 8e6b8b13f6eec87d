/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
static int a;
int a; /* verify: refuse */
