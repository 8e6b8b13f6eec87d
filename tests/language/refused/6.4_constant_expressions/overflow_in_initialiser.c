/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int a = 2147483647 * 2; /* verify: refuse */
