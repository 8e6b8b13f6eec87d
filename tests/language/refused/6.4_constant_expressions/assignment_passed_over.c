/* verify: role=symbols flags="-std=c89 -pedantic-errors" */
int a;
int b = 1 || (a = 1); /* verify: refuse */
