/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int a;
static int a; /* verify: refuse */
