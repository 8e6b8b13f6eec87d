/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int a[2];
int b = a[0]; /* verify: refuse */
