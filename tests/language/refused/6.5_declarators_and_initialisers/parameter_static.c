/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int g(static int a); /* verify: refuse */
