/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int a = 1;
int a = 1; /* verify: refuse */
