/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
extern int a[2];
extern int a[3]; /* verify: refuse */
